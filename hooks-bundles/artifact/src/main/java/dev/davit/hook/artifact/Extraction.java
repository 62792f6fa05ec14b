package dev.davit.hook.artifact;

import java.io.IOException;
import java.io.InputStream;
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
 * through one. Where they lead is checked on {@link Delivery}.
 */
final class Extraction {
  private final Path root;
  private final Quota quota;
  private final Map<Path, Path> links = new LinkedHashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private boolean empty = true;

  Extraction(Path root, Quota quota) throws IOException {
    this.root = Files.createDirectory(root);
    this.quota = quota;
    folders.add(root);
  }

  void folder(String name, int mode) throws IOException {
    Path path = admit(name);
    makeFolder(path);
    Modes.set(path, mode | Modes.PRIVATE);
  }

  void file(String name, InputStream content, int mode, @Nullable FileTime time)
      throws IOException {
    Path path = vacate(name);
    quota.copy(content, path);
    if (time != null) {
      Files.setLastModifiedTime(path, time);
    }
    Modes.set(path, mode);
  }

  void link(String name, String target) throws IOException {
    links.put(vacate(name), Path.of(target));
  }

  void hardLink(String name, String earlier) throws IOException {
    Path original = root.resolve(Trees.inside(earlier, "the link to"));
    if (!Files.isRegularFile(original)) {
      throw Refusal.failed(
          "the link " + Trees.quote(name) + " is not to an earlier file of the archive");
    }
    if (!original.equals(root.resolve(Trees.inside(name, "the entry")))) {
      Files.createLink(vacate(name), original);
    }
  }

  void finish() throws IOException {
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
    quota.addFile();
    Files.deleteIfExists(path);
    return path;
  }

  private Path admit(String name) throws IOException {
    Quota.stopIfInterrupted();
    empty = false;
    return root.resolve(Trees.inside(name, "the entry"));
  }

  private void makeFolder(Path path) throws IOException {
    if (!folders.contains(path)) {
      makeFolder(Objects.requireNonNull(path.getParent()));
      if (links.containsKey(path) || Files.exists(path)) {
        throw clash(path);
      }
      quota.addFile();
      Modes.set(Files.createDirectory(path), Modes.FOLDER);
      folders.add(path);
    }
  }

  private Refusal clash(Path path) {
    return Refusal.failed(
        "the archive has entries of different kinds named " + Trees.quote(root.relativize(path)));
  }
}
