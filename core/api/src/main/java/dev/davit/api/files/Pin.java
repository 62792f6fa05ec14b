package dev.davit.api.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.List;

/**
 * A descriptor for one file or folder. The kernel resolves {@code /proc/self/fd/N} to that very
 * inode, so ordinary file operations on it cannot be redirected.
 */
final class Pin implements PinnedFolder {
  private static final Path PARENT = Path.of("..");

  private final int descriptor;
  private final Path path;
  private final Path shown;
  private boolean closed;

  private Pin(Path target, int flags, Path shown) throws IOException {
    this.descriptor = Libc.openPath(bytes(target), flags, shown);
    this.path = Path.of("/proc/self/fd", Integer.toString(descriptor));
    this.shown = shown;
  }

  static Pin trusted(Path folder) throws IOException {
    return new Pin(folder, Libc.O_DIRECTORY, folder);
  }

  Pin folder(Path name, Path shownAs) throws IOException {
    return new Pin(path.resolve(name), Libc.O_DIRECTORY | Libc.O_NOFOLLOW, shownAs);
  }

  /** Pins whatever has this name; if that is a link, the link itself. */
  Pin entry(Path name) throws IOException {
    return new Pin(path.resolve(name), Libc.O_NOFOLLOW, shown.resolve(name));
  }

  Pin parent() throws IOException {
    return folder(PARENT, shown);
  }

  @Override
  public Path path() {
    return path;
  }

  BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, PosixFileAttributes.class);
  }

  /** An empty name changes nothing. */
  void setOwner(String user, String group) throws IOException {
    UserPrincipalLookupService accounts = path.getFileSystem().getUserPrincipalLookupService();
    try {
      if (!user.isEmpty()) {
        Files.setOwner(path, accounts.lookupPrincipalByName(user));
      }
      if (!group.isEmpty()) {
        Files.setAttribute(path, "posix:group", accounts.lookupPrincipalByGroupName(group));
      }
    } catch (UserPrincipalNotFoundException e) {
      throw new IOException("there is no user or group named " + e.getName(), e);
    }
  }

  void setMode(int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode);
  }

  /** As paths, which keep bytes that are not valid text. */
  List<Path> names() throws IOException {
    List<Path> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
      entries.forEach(entry -> names.add(entry.getName(entry.getNameCount() - 1)));
    } catch (DirectoryIteratorException e) {
      throw new IOException("cannot list " + shown, e);
    }
    return names;
  }

  @Override
  public boolean isMountPoint() throws IOException {
    try (Pin parent = parent()) {
      return !parent.mount().equals(mount());
    }
  }

  /** Tells mounts apart. A device number would miss a bind mount from the same file system. */
  String mount() throws IOException {
    Path info = Path.of("/proc/self/fdinfo", Integer.toString(descriptor));
    for (String line : Files.readAllLines(info, US_ASCII)) {
      if (line.startsWith("mnt_id:")) {
        return line;
      }
    }
    throw new IOException("the kernel does not tell the mount of " + shown);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      Libc.close(descriptor);
    }
  }

  /** A task may use any bytes in a name, and only a path's URI gives them back unchanged. */
  private static byte[] bytes(Path path) {
    String text = path.toString();
    if (!US_ASCII.newEncoder().canEncode(text)) {
      String escaped = path.toUri().getRawPath().replace("+", "%2B");
      // The URI of a link to a folder ends in a slash, which would have the link followed.
      text = URLDecoder.decode(escaped.replaceFirst("/$", ""), ISO_8859_1);
    }
    return text.getBytes(ISO_8859_1);
  }
}
