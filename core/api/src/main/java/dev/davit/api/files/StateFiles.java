package dev.davit.api.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Small files in a folder that only the plugin uses, such as one beneath its state directory. Each
 * is replaced whole or not at all, and outlives a swap, a crash and a power cut once the call has
 * returned. For a folder that a task can reach, use {@link Directory}.
 *
 * <p>Any thread may use it, but only one at a time for one name. Its methods block on the disk.
 */
public final class StateFiles {
  private static final String DRAFT = ".draft";

  private final Path folder;

  private StateFiles(Path folder) {
    this.folder = folder;
  }

  /** Does no I/O. The first write makes the folder, for the agent's user alone. */
  public static StateFiles in(Path folder) {
    return new StateFiles(folder.toAbsolutePath());
  }

  /** Sorted, and without what a crash has left half written. */
  public List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> !name.endsWith(DRAFT))
          .sorted()
          .toList();
    } catch (NoSuchFileException _) {
      return List.of();
    }
  }

  public Optional<byte[]> read(String name) throws IOException {
    try {
      return Optional.of(Files.readAllBytes(file(name)));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  public void write(String name, byte[] content) throws IOException {
    Path file = file(name);
    create(folder);
    Path draft = Files.write(folder.resolve(name + DRAFT), content);
    force(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    force(folder);
  }

  /** Harmless if there is none. A power cut may bring the file back. */
  public void delete(String name) throws IOException {
    Path file = file(name);
    Files.deleteIfExists(folder.resolve(name + DRAFT));
    Files.deleteIfExists(file);
  }

  private Path file(String name) {
    if (List.of("", ".", "..").contains(name) || name.contains("/") || name.endsWith(DRAFT)) {
      throw new IllegalArgumentException("\"" + name + "\" cannot be the name of a file here");
    }
    return folder.resolve(name);
  }

  private static void create(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      Path parent = Objects.requireNonNull(path.getParent());
      create(parent);
      Files.createDirectories(path, ConfinedDirectory.PRIVATE);
      force(parent);
    }
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
