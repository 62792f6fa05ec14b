package dev.davit.api.files;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A folder whose contents are not trusted. Each path is resolved when it is used, beneath the root,
 * following no link.
 *
 * <p>Paths are relative to this folder, which the empty path names. One that is absolute, or that
 * climbs out of the root, is refused with an {@link IllegalArgumentException}.
 *
 * <p>It is immutable and holds nothing open, so any thread may use it, and it outlives swaps.
 * Methods that throw {@link IOException} block on the disk.
 */
@ProviderType
public interface Directory {
  /** Does no I/O. The root's own path is trusted, so it may hold links. */
  static Directory of(Path root) {
    return new ConfinedDirectory(root.toAbsolutePath(), List.of());
  }

  /** Where it is on the host: for variables and messages, not for opening what is inside. */
  Path path();

  /** Another folder, confined to the same root. Does no I/O. */
  Directory resolve(String relative);

  /**
   * Makes a folder if it is missing, and gives it exactly this mode. Its parent must exist, unless
   * it is the root.
   */
  void createFolder(String relative, int mode) throws IOException;

  /** The names in a folder, sorted. */
  List<String> list(String relative) throws IOException;

  /** Describes a link itself, not its target. Empty if nothing has that path. */
  Optional<BasicFileAttributes> stat(String relative) throws IOException;

  /** Opens a regular file for reading. Anything else, such as a pipe or a device, is refused. */
  SeekableByteChannel read(String relative) throws IOException;

  /**
   * Opens a regular file that exists, to write at its end. One with several names is refused too,
   * since it may be another's.
   */
  SeekableByteChannel append(String relative) throws IOException;

  /**
   * Puts a file in the place of whatever file or link has that name, whole or not at all, with
   * exactly this mode. Its folder must exist.
   */
  void write(String relative, byte[] content, int mode) throws IOException;

  /**
   * As {@link #write(String, byte[], int)}, with an owner and a group. Each is a name or a number,
   * or empty for the agent's own.
   */
  void write(String relative, byte[] content, int mode, String user, String group)
      throws IOException;

  /**
   * Moves a file or a link here from a path that only the agent can reach, as {@link #write} puts
   * one. A file keeps its mode, its owner and its time.
   */
  void moveIn(String relative, Path source) throws IOException;

  /**
   * Removes a file, a link or a whole tree, if it is there. Fails on meeting a mount, whose
   * contents it leaves alone.
   */
  void delete(String relative) throws IOException;

  /** Holds a folder, to do to it what only works by path: mounting, or changing its owner. */
  PinnedFolder pin(String relative) throws IOException;
}
