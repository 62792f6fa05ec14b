package dev.davit.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes an archive's entries into a private folder. Links are made last, so nothing can be written
 * through one. Whoever takes them out asks {@link Names#checkLink} where they lead.
 */
public final class Extraction {
  private final Path root;
  private final Meter meter;
  private final Map<Path, Path> links = new LinkedHashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private boolean empty = true;

  /** Writes the files, and may refuse too many or too much. */
  @FunctionalInterface
  public interface Meter {
    /** Makes a new file. */
    void copy(InputStream content, Path file) throws IOException;

    /** Comes before each file, folder and link. */
    default void addFile() throws IOException {}
  }

  public Extraction(Path root, Meter meter) throws IOException {
    this.root = Files.createDirectory(root);
    this.meter = meter;
    folders.add(root);
  }

  public void folder(String name, int mode) throws IOException {
    Path path = admit(name);
    makeFolder(path);
    Modes.set(path, mode | Modes.PRIVATE);
  }

  public void file(String name, InputStream content, int mode, @Nullable FileTime time)
      throws IOException {
    Path path = vacate(name);
    meter.copy(content, path);
    if (time != null) {
      Files.setLastModifiedTime(path, time);
    }
    Modes.set(path, mode);
  }

  public void link(String name, String target) throws IOException {
    links.put(vacate(name), Path.of(target));
  }

  public void hardLink(String name, String earlier) throws IOException {
    Path original = root.resolve(Names.inside(earlier, "the link to"));
    if (!Files.isRegularFile(original)) {
      throw new Rejection(
          "the link " + Names.quote(name) + " is not to an earlier file of the archive");
    }
    if (!original.equals(root.resolve(Names.inside(name, "the entry")))) {
      Files.createLink(vacate(name), original);
    }
  }

  /** Gives away a file or folder that has been made. */
  public void give(String name, int user, int group) throws IOException {
    Path path = admit(name);
    Files.setAttribute(path, "unix:uid", user);
    Files.setAttribute(path, "unix:gid", group);
  }

  public void finish() throws IOException {
    if (empty) {
      throw new IOException("it has no entries");
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
  }

  /** A later file replaces an earlier one, as when a tar file was appended to. */
  private Path vacate(String name) throws IOException {
    Path path = admit(name);
    if (folders.contains(path) || links.containsKey(path)) {
      throw clash(path);
    }
    makeFolder(Objects.requireNonNull(path.getParent()));
    meter.addFile();
    Files.deleteIfExists(path);
    return path;
  }

  private Path admit(String name) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
    empty = false;
    return root.resolve(Names.inside(name, "the entry"));
  }

  private void makeFolder(Path path) throws IOException {
    if (!folders.contains(path)) {
      makeFolder(Objects.requireNonNull(path.getParent()));
      if (links.containsKey(path) || Files.exists(path)) {
        throw clash(path);
      }
      meter.addFile();
      Modes.set(Files.createDirectory(path), Modes.FOLDER);
      folders.add(path);
    }
  }

  private Rejection clash(Path path) {
    return new Rejection(
        "the archive has entries of different kinds named " + Names.quote(root.relativize(path)));
  }
}
