package dev.davit.hook.artifact;

import dev.davit.api.files.Directory;
import dev.davit.archive.Modes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The node's checked downloads, each a file named by its key. They come and go as hard links, so
 * one that is evicted while in use stays whole. Its users check each again, which makes any damage
 * or change of layout a mere miss.
 */
final class Cache {
  private record Held(Path path, long size, FileTime used) {}

  private final Path folder;
  private final long capacity;
  private final InstantSource clock;
  private final Set<String> claimed = new HashSet<>();

  Cache(Path folder, long capacity, InstantSource clock) {
    this.folder = folder;
    this.capacity = capacity;
    this.clock = clock;
  }

  /** Waits for whoever has the key, so that tasks which start together download once. */
  synchronized void claim(String key) throws InterruptedException {
    while (capacity > 0 && !claimed.add(key)) {
      wait();
    }
  }

  synchronized void release(String key) {
    claimed.remove(key);
    notifyAll();
  }

  /** Gives the entry a second name, if there is one. */
  synchronized boolean lend(String key, Path name) throws IOException {
    Path entry = folder.resolve(key);
    if (!Files.isRegularFile(entry)) {
      return false;
    }
    Files.createLink(name, entry);
    Files.setLastModifiedTime(entry, FileTime.from(clock.instant()));
    return true;
  }

  synchronized void keep(String key, Path file) throws IOException {
    if (capacity > 0 && Files.size(file) <= capacity) {
      Directory.of(folder).createFolder("", Modes.PRIVATE);
      trimTo(capacity - Files.size(file));
      Files.setLastModifiedTime(file, FileTime.from(clock.instant()));
      Files.createLink(folder.resolve(key), file);
    }
  }

  synchronized void drop(String key) throws IOException {
    Files.deleteIfExists(folder.resolve(key));
  }

  synchronized void trim() throws IOException {
    if (Files.isDirectory(folder)) {
      trimTo(capacity);
    }
  }

  /** Evicts the least recently used. */
  private void trimTo(long room) throws IOException {
    List<Held> entries = new ArrayList<>();
    for (Path path : Trees.children(folder)) {
      entries.add(new Held(path, Files.size(path), Files.getLastModifiedTime(path)));
    }
    entries.sort(Comparator.comparing(Held::used).reversed());
    long total = 0;
    for (Held entry : entries) {
      total += entry.size();
      if (total > room) {
        Files.delete(entry.path());
      }
    }
  }
}
