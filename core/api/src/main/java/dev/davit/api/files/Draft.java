package dev.davit.api.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Set;
import java.util.UUID;

/** A file or link under a passing name, until it is whole. */
final class Draft implements AutoCloseable {
  private static final int PERMISSIONS = 07777;

  interface Author {
    void write(Draft draft) throws IOException;
  }

  private final Pin folder;
  private final Path name = Path.of(".davit-" + UUID.randomUUID());
  private final Path path;

  Draft(Pin folder) {
    this.folder = folder;
    this.path = folder.path().resolve(name);
  }

  void fill(ReadableByteChannel content, long size) throws IOException {
    Set<StandardOpenOption> fresh = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try (FileChannel file = FileChannel.open(path, fresh, ConfinedDirectory.PRIVATE)) {
      for (long done = 0; done < size; ) {
        long more = file.transferFrom(content, done, size - done);
        if (more == 0) {
          throw changed();
        }
        done += more;
      }
      file.force(true);
    }
  }

  void copy(Path source) throws IOException {
    if (Files.isSymbolicLink(source)) {
      Files.createSymbolicLink(path, Files.readSymbolicLink(source));
      return;
    }
    try (FileChannel content = FileChannel.open(source)) {
      fill(content, content.size());
    }
    PosixFileAttributes original = Files.readAttributes(source, PosixFileAttributes.class);
    try (Pin file = pin()) {
      Files.setLastModifiedTime(file.path(), original.lastModifiedTime());
      Files.setOwner(file.path(), original.owner());
      Files.setAttribute(file.path(), "posix:group", original.group());
      file.setMode((int) Files.getAttribute(source, "unix:mode") & PERMISSIONS);
    }
  }

  /** Holds the file that was filled, since a task may have put something else under its name. */
  Pin pin() throws IOException {
    Pin file = folder.entry(name);
    try {
      if (!file.attributes().isRegularFile()
          || !Files.getAttribute(file.path(), "unix:nlink").equals(1)) {
        throw changed();
      }
      return file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  void publishAs(Path lasting) throws IOException {
    Files.move(path, folder.path().resolve(lasting), StandardCopyOption.ATOMIC_MOVE);
  }

  private FileSystemException changed() {
    return new FileSystemException(path.toString(), null, "changed while in use");
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }
}
