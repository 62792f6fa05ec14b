package dev.davit.deploy.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Whoever can write a bundle can run code as the agent, so nobody else may. */
public final class PrivateFiles {
  private static final int OTHERS_WRITE = 0b000_010_010;
  private static final int OTHERS_ENTER = 0b000_001_001;

  private PrivateFiles() {}

  /** Creates the folder if need be, and refuses one that others can write. */
  static void prepare(Path folder) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    if (!Files.isDirectory(folder)) {
      throw new IOException("it is not a folder");
    }
    refuseIfOthersWrite(folder);
  }

  /** In a folder that others cannot enter, a file's own permissions do not matter. */
  static void check(Path file) throws IOException {
    if (Files.isSymbolicLink(file) || (mode(file.resolveSibling(".")) & OTHERS_ENTER) != 0) {
      refuseIfOthersWrite(file);
    }
  }

  private static void refuseIfOthersWrite(Path path) throws IOException {
    int owner = owner(path);
    if (owner != 0 && owner != owner(Path.of("/proc/self"))) {
      throw new IOException(
          "it belongs to user %s, who could run code as the agent; chown it to the agent's user"
              .formatted(Files.getOwner(path).getName()));
    }
    if ((mode(path) & OTHERS_WRITE) != 0) {
      throw new IOException(
          "other users can write to it, and so could run code as the agent; chmod go-w mends that");
    }
  }

  private static int mode(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode");
  }

  private static int owner(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:uid");
  }

  /** Renames a file so that even a power cut leaves the old one or the whole new one. */
  static void publish(Path draft, Path file) throws IOException {
    force(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    force(file.resolveSibling("."));
  }

  static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  /** Words for an error, some of which give only the file's name. */
  public static String describe(IOException error) {
    return switch (error) {
      case AccessDeniedException _ -> "the agent has no permission to use it";
      case NoSuchFileException _ -> "it is gone, or is a link to nothing";
      default -> String.valueOf(error.getMessage());
    };
  }
}
