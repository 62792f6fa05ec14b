package dev.davit.api.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Removes a tree of any depth: it neither recurses nor keeps more than two folders open. */
final class TreeRemoval implements AutoCloseable {
  private static final int OWNER_ONLY = 0700;
  private static final Path SELF = Path.of(".");

  /** A folder on the way down, and what is still to be removed from it. */
  private record Level(Path name, Object inode, Iterator<Path> remaining) {}

  private final Deque<Level> levels = new ArrayDeque<>();
  private final Path shown;
  private Pin current;

  private TreeRemoval(Pin start, Path shown) {
    this.current = start;
    this.shown = shown;
  }

  static void remove(Pin parent, Path name, Path shown) throws IOException {
    try (TreeRemoval removal = new TreeRemoval(parent.folder(SELF, shown), shown)) {
      removal.run(name);
    }
  }

  private void run(Path top) throws IOException {
    String mount = current.mount();
    levels.push(new Level(SELF, inode(), List.of(top).iterator()));
    while (levels.size() > 1 || levels.element().remaining().hasNext()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("interrupted while removing " + shown);
      }
      Iterator<Path> remaining = levels.element().remaining();
      if (remaining.hasNext()) {
        removeOrEnter(remaining.next(), mount);
      } else {
        leave();
      }
    }
  }

  private void removeOrEnter(Path name, String mount) throws IOException {
    Path entry = current.path().resolve(name);
    if (!Files.isDirectory(entry, NOFOLLOW_LINKS)) {
      unlink(name);
      return;
    }
    moveTo(current.folder(name, shown));
    if (!current.mount().equals(mount)) {
      throw failure("something is mounted on \"" + name + "\"");
    }
    Path folder = current.path();
    if (!Files.isReadable(folder) || !Files.isWritable(folder) || !Files.isExecutable(folder)) {
      current.setMode(OWNER_ONLY);
    }
    levels.push(new Level(name, inode(), current.names().iterator()));
  }

  private void leave() throws IOException {
    Level emptied = levels.pop();
    moveTo(current.parent());
    // Had the folder been moved meanwhile, its parent could now be anywhere.
    if (!inode().equals(levels.element().inode())) {
      throw failure("\"" + emptied.name() + "\" was moved while being removed");
    }
    unlink(emptied.name());
  }

  private void unlink(Path name) throws IOException {
    try {
      Files.deleteIfExists(current.path().resolve(name));
    } catch (DirectoryNotEmptyException _) {
      throw failure("something still writes to \"" + name + "\"");
    } catch (AccessDeniedException _) {
      throw failure("no permission to remove \"" + name + "\"");
    } catch (FileSystemException e) {
      throw failure("cannot remove \"" + name + "\": " + e.getReason());
    }
  }

  private void moveTo(Pin next) {
    current.close();
    current = next;
  }

  private Object inode() throws IOException {
    return Objects.requireNonNull(current.attributes().fileKey());
  }

  private FileSystemException failure(String reason) {
    return new FileSystemException(shown.toString(), null, reason);
  }

  @Override
  public void close() {
    current.close();
  }
}
