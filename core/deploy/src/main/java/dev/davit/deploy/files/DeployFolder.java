package dev.davit.deploy.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;

/** What the deploy folder holds, in the order of arrival. Used by one thread at a time. */
public final class DeployFolder {
  private static final String DRAFT = ".davit-incoming-";

  /** Tells whether a file has changed, without reading it. */
  private record Stamp(String identity, FileTime changed) {
    static Stamp of(Path file) {
      try {
        Map<String, Object> it = Files.readAttributes(file, "unix:ino,size,lastModifiedTime,ctime");
        return new Stamp(
            it.get("ino") + " " + it.get("size") + " " + it.get("lastModifiedTime"),
            (FileTime) Objects.requireNonNull(it.get("ctime")));
      } catch (IOException _) {
        return new Stamp("", FileTime.fromMillis(0)); // Reading it will say why.
      }
    }
  }

  /** One file: a bundle, or the reason why it is none. */
  public record Entry(String file, Optional<Jar> jar, String problem) {
    public boolean holds(String symbolicName) {
      return jar.filter(it -> it.name().equals(symbolicName)).isPresent();
    }

    public String id() {
      return jar.map(Jar::id).orElse("");
    }
  }

  private final Path path;
  private final Archive archive;
  private final SequencedMap<String, Entry> entries = new LinkedHashMap<>();
  private final Map<String, Stamp> stamps = new HashMap<>();
  private String trouble = "";

  public DeployFolder(Path path, Archive archive) {
    this.path = path;
    this.archive = archive;
  }

  /** Reads it for the first time. Files that the last agent knew keep their order. */
  public void open(List<History.Arrival> known) throws IOException {
    scan(true);
    List<Entry> found = new ArrayList<>(entries.values());
    found.sort(
        Comparator.comparing(
            entry -> known.indexOf(new History.Arrival(entry.file(), entry.id())),
            Integer::compareUnsigned)); // So that -1, for a new file, comes last.
    found.forEach(entry -> entries.putLast(entry.file(), entry));
    if (trouble.isEmpty()) {
      try (DirectoryStream<Path> drafts = Files.newDirectoryStream(path, DRAFT + "*")) {
        for (Path draft : drafts) {
          Files.delete(draft);
        }
      }
    }
  }

  public Path path() {
    return path;
  }

  /** Earliest first. */
  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  /** Why the folder is refused as a whole; otherwise empty. Its entries then stay as they were. */
  public String trouble() {
    return trouble;
  }

  /**
   * Looks again, and gives the files that are new or were written to.
   *
   * @param settled whether the folder has been quiet for a while. Until then, a missing file may be
   *     one that a tool has unlinked in order to replace it.
   */
  public List<Entry> scan(boolean settled) {
    Map<String, Stamp> present = new HashMap<>();
    try {
      PrivateFiles.prepare(path);
      try (DirectoryStream<Path> files = Files.newDirectoryStream(path, "[!.]*")) {
        files.forEach(file -> present.put(file.getFileName().toString(), Stamp.of(file)));
      } catch (DirectoryIteratorException failure) {
        throw failure.getCause();
      }
      trouble = "";
    } catch (IOException refused) {
      trouble = "nothing is deployed from this folder: " + PrivateFiles.describe(refused);
      return List.of();
    }
    if (settled) {
      entries.keySet().retainAll(present.keySet());
      stamps.keySet().retainAll(present.keySet());
    }
    List<Entry> arrived = new ArrayList<>();
    present.entrySet().stream()
        .sorted(
            Map.Entry.<String, Stamp>comparingByValue(Comparator.comparing(Stamp::changed))
                .thenComparing(Map.Entry.comparingByKey()))
        .forEachOrdered(
            file -> refresh(file.getKey(), file.getValue(), settled).ifPresent(arrived::add));
    return arrived;
  }

  private Optional<Entry> refresh(String file, Stamp stamp, boolean settled) {
    Entry before = entries.get(file);
    Stamp last = stamps.put(file, stamp);
    // The last write may have come within the same tick of the clock as the last look.
    if (before != null && stamp.equals(last) && (before.jar().isPresent() || !settled)) {
      return Optional.empty();
    }
    Entry entry = read(file);
    if (entry.equals(before) && last != null && last.identity().equals(stamp.identity())) {
      return Optional.empty();
    }
    entries.putLast(file, entry);
    return Optional.of(entry);
  }

  private Entry read(String name) {
    try {
      Path file = path.resolve(name);
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException("it is not a jar file, but a folder or a special file");
      }
      if (!name.toLowerCase(Locale.ROOT).endsWith(".jar")) {
        throw new IOException("it is not deployed, since its name does not end in .jar");
      }
      PrivateFiles.check(file);
      return new Entry(name, Optional.of(archive.add(file)), "");
    } catch (IOException unfit) {
      return new Entry(name, Optional.empty(), PrivateFiles.describe(unfit));
    }
  }

  /** Stores an upload in a hidden file, which the caller must remove. Safe for any thread. */
  public Path receive(InputStream upload) throws IOException {
    try {
      PrivateFiles.prepare(path);
    } catch (IOException refused) {
      throw new IOException(path + " is refused: " + PrivateFiles.describe(refused), refused);
    }
    Path draft = Files.createTempFile(path, DRAFT, "");
    try (OutputStream output = Files.newOutputStream(draft)) {
      upload.transferTo(output);
      return draft;
    } catch (IOException | RuntimeException failure) {
      Files.deleteIfExists(draft);
      throw failure;
    }
  }

  /** Gives a received jar a name that no other content has, and returns that. */
  public String publish(Path draft, Jar jar) throws IOException {
    String stem = jar.name() + "-" + jar.version();
    Entry namesake = entries.get(stem + ".jar");
    boolean free = namesake == null || namesake.id().equals(jar.id());
    String name = (free ? stem : stem + "-" + jar.id().substring(0, 12)) + ".jar";
    PrivateFiles.publish(draft, path.resolve(name));
    return name;
  }

  public void delete(String file) throws IOException {
    Files.deleteIfExists(path.resolve(file));
    entries.remove(file);
    stamps.remove(file);
    PrivateFiles.force(path);
  }
}
