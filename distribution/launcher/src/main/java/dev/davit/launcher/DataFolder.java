package dev.davit.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.davit.api.files.Directory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/** A data folder that this process holds alone. The kernel frees it however the process ends. */
public final class DataFolder implements AutoCloseable {
  /** Holds the id of the last process that had the folder. */
  private static final String LOCK = "agent.lock";

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Creates the folder if need be, and takes it. */
  public static DataFolder open(Path path) throws AgentException {
    try {
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path);
        letOthersPassThrough(path);
      }
      if (Files.getPosixFilePermissions(path).contains(PosixFilePermission.OTHERS_WRITE)) {
        throw new AgentException(
            "every user can write to the data folder %s, and so could run code as the agent; chmod o-w mends that"
                .formatted(path));
      }
      Optional<DataFolder> folder = take(path, Set.of(CREATE, WRITE, NOFOLLOW_LINKS));
      if (folder.isEmpty()) {
        String holder = Files.readString(path.resolve(LOCK)).strip();
        throw new AgentException(
            "another agent (process %s) is using the data folder %s; stop it, or name another with -data-dir"
                .formatted(holder, path));
      }
      return folder.get();
    } catch (IOException e) {
      throw new AgentException("cannot use the data folder " + path, e);
    }
  }

  /** Takes a folder that some process had, and has no longer. Empty for any other folder. */
  public static Optional<DataFolder> takeAbandoned(Path path) throws IOException {
    try {
      // An empty lock file is one that its maker is about to lock.
      if (Files.size(path.resolve(LOCK)) == 0) {
        return Optional.empty();
      }
      Optional<DataFolder> folder = take(path, Set.of(WRITE, NOFOLLOW_LINKS));
      if (folder.isPresent() && !Files.exists(path.resolve(LOCK))) {
        folder.get().close(); // Its owner has just removed it.
        return Optional.empty();
      }
      return folder;
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  private static Optional<DataFolder> take(Path path, Set<OpenOption> options) throws IOException {
    FileChannel lock =
        FileChannel.open(
            path.resolve(LOCK),
            options,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      if (lock.tryLock() == null) {
        lock.close();
        return Optional.empty();
      }
      byte[] pid = (ProcessHandle.current().pid() + "\n").getBytes(StandardCharsets.UTF_8);
      lock.write(ByteBuffer.wrap(pid));
      lock.truncate(pid.length);
      return Optional.of(new DataFolder(path, lock));
    } catch (IOException e) {
      lock.close();
      throw e;
    }
  }

  /** A task that runs as another user must reach its own directory, and list nothing on the way. */
  public static void letOthersPassThrough(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
  }

  public Path path() {
    return path;
  }

  /** Removes the folder and all in it. The lock goes last, as it marks a half-removed one. */
  public void delete() throws IOException {
    Directory contents = Directory.of(path);
    for (String name : contents.list("")) {
      if (!name.equals(LOCK)) {
        contents.delete(name);
      }
    }
    contents.delete(LOCK);
    Files.delete(path);
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
