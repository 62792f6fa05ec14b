package dev.davit.hook.artifact;

import dev.davit.archive.Extraction;
import dev.davit.archive.Modes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts bytes and files against the node's limits. One thread writes, and another may look on. */
final class Quota implements Extraction.Meter {
  private static final int BUFFER = 65_536;

  private final Settings settings;
  private final long maxBytes;
  private final String setting;
  private final AtomicLong bytes = new AtomicLong();
  private long files;
  private volatile long expected;
  private volatile @Nullable Path watched;

  private Quota(Settings settings, long maxBytes, String setting) {
    this.settings = settings;
    this.maxBytes = maxBytes;
    this.setting = setting;
  }

  static Quota forDownload(Settings settings) {
    return new Quota(settings, settings.downloadSize(), Settings.DOWNLOAD_SIZE);
  }

  static Quota forUnpacking(Settings settings) {
    return new Quota(settings, settings.unpackedSize(), Settings.UNPACKED_SIZE);
  }

  long bytes() {
    return bytes.get();
  }

  /** Refuses early what is known to be too large. A negative size is unknown. */
  void expect(long more) throws Refusal {
    check(more);
    expected = more < 0 ? 0 : bytes() + more;
    check(expected);
  }

  @Override
  public void addFile() throws IOException {
    stopIfInterrupted();
    if (++files > settings.fileCount()) {
      throw Refusal.failed(
          "it has more than %d files, the node's %s"
              .formatted(settings.fileCount(), Settings.FILE_COUNT));
    }
  }

  @Override
  public void copy(InputStream content, Path file) throws IOException {
    try (OutputStream output = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      pump(content, output);
    }
    Modes.set(file, Modes.FILE);
  }

  void pump(InputStream content, OutputStream output) throws IOException {
    byte[] buffer = new byte[BUFFER];
    for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
      stopIfInterrupted();
      check(bytes.addAndGet(count));
      output.write(buffer, 0, count);
    }
  }

  /** For what another program writes, which only {@link #measure} can count. */
  void watch(Path path) {
    watched = path;
  }

  void stopWatching() throws IOException {
    measure();
    watched = null;
  }

  void measure() throws IOException {
    Path path = watched;
    if (path == null) {
      return;
    }
    Quota tree = forUnpacking(settings);
    Files.walkFileTree(
        path,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            tree.addFile();
            check(tree.bytes.addAndGet(attributes.size()));
            if (!file.equals(path)) {
              tree.check(tree.bytes());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
    bytes.set(tree.bytes());
  }

  String progress() {
    long total = expected;
    return Units.show(bytes()) + (total > 0 ? " of " + Units.show(total) : "");
  }

  private void check(long size) throws Refusal {
    if (size > maxBytes) {
      throw Refusal.failed("it is larger than " + Units.show(maxBytes) + ", the node's " + setting);
    }
  }

  static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
