package dev.davit.hook.artifact;

import dev.davit.api.files.Directory;
import dev.davit.archive.Modes;
import dev.davit.archive.Names;
import dev.davit.archive.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One artifact's way to its task. Nothing leaves the bench before all of it has been checked. */
final class Retrieval {
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(30);

  private final Workshop workshop;
  private final Artifact artifact;
  private final Source source;
  private final Path bench;
  private final Consumer<String> report;
  private volatile Quota quota;
  private volatile String step = "Downloading";

  Retrieval(Workshop workshop, Artifact artifact, Path bench, Consumer<String> report) {
    this.workshop = workshop;
    this.artifact = artifact;
    this.source = artifact.source();
    this.bench = bench;
    this.report = report;
    this.quota = Quota.forDownload(workshop.settings());
  }

  /** From another thread: says how far it is, or fails if it has outgrown a limit. */
  String inspect() throws IOException {
    Quota current = quota;
    current.measure();
    return step + " " + source + ": " + current.progress();
  }

  void run() throws IOException, InterruptedException {
    Optional<Format> format = Format.of(source);
    Artifact.Mode expected = format.isPresent() ? Artifact.Mode.FILE : artifact.mode();
    Path content =
        source.option("checksum").isEmpty() ? download(source, expected) : verified(expected);
    String name = source.url().fileName();
    if (format.isPresent()) {
      step = "Unpacking";
      quota = Quota.forUnpacking(workshop.settings());
      content = format.get().unpack(requireFile(content), bench.resolve("unpacked"), quota);
      name = format.get().withoutExtension(name);
    } else if (!source.option("checksum").isEmpty()) {
      // The cache shares the file, and a task may change its own.
      content = Files.copy(content, bench.resolve("copy"));
      Modes.set(content, Modes.FILE);
    }
    if (!source.subdir().isEmpty()) {
      content = Trees.select(content, source.subdir());
      name = String.valueOf(content.getFileName());
    }
    deliver(content, source.option("filename").isEmpty() ? name : source.option("filename"));
  }

  private void deliver(Path content, String name) throws IOException {
    Path destination = artifact.destination().path();
    Delivery delivery = new Delivery(artifact.destination().allocation(), artifact.owner());
    if (artifact.mode() == Artifact.Mode.FILE) {
      delivery.file(Trees.onlyFile(content), destination);
    } else if (Files.isDirectory(content)) {
      delivery.tree(content, destination);
    } else {
      Path file = Names.inside(name.isEmpty() ? source.url().bareHost() : name, "the file name");
      delivery.file(content, destination.resolve(file));
    }
  }

  private Path verified(Artifact.Mode expected) throws IOException, InterruptedException {
    if (expected == Artifact.Mode.DIR) {
      throw Refusal.invalid("a checksum cannot be checked on a folder");
    }
    Checksum checksum = checksum();
    String key = checksum.cacheKey(source.url());
    Cache cache = workshop.cache();
    step = "Waiting for another task's download of";
    cache.claim(key);
    try {
      step = "Downloading";
      Path cached = bench.resolve("cached");
      if (cache.lend(key, cached)) {
        if (checksum.actual(cached).equals(checksum)) {
          report.accept("Found " + source + " in the node's cache");
          return cached;
        }
        cache.drop(key);
      }
      Path file = requireFile(download(source, expected));
      Checksum actual = checksum.actual(file);
      if (!actual.equals(checksum)) {
        throw Refusal.failed("checksums did not match: expected " + checksum + ", got " + actual);
      }
      cache.keep(key, file);
      return file;
    } finally {
      cache.release(key);
    }
  }

  private Checksum checksum() throws IOException, InterruptedException {
    String option = source.option("checksum").strip();
    if (!option.startsWith("file:")) {
      return Checksum.parse(option);
    }
    try {
      Source list = Source.parse(option.substring("file:".length()), Map.of());
      return Checksum.find(requireFile(download(list, Artifact.Mode.FILE)), source.url());
    } catch (IOException e) {
      throw Refusal.failed("the checksum file: " + Refusal.describe(e));
    }
  }

  private Path download(Source from, Artifact.Mode expected)
      throws IOException, InterruptedException {
    Settings settings = workshop.settings();
    Fetcher fetcher = workshop.fetcherFor(from.scheme());
    Duration delay = settings.retryDelay();
    for (long failures = 0; ; failures++) {
      Path folder = Files.createTempDirectory(bench, "try");
      quota = Quota.forDownload(settings);
      Fetcher.Order order =
          new Fetcher.Order(from, expected, artifact.headers(), artifact.insecure(), folder, quota);
      try {
        fetcher.fetch(order);
        quota.stopWatching();
        return order.target();
      } catch (IOException e) {
        Quota.stopIfInterrupted();
        if (e instanceof Rejection || failures >= settings.retries()) {
          throw e;
        }
        report.accept("Retrying " + from + ": " + Refusal.describe(e));
      }
      Directory.of(folder).delete("");
      Thread.sleep(delay);
      delay = Collections.min(List.of(delay.multipliedBy(2), LONGEST_DELAY));
    }
  }

  private static Path requireFile(Path content) throws Refusal {
    if (!Files.isRegularFile(content, LinkOption.NOFOLLOW_LINKS)) {
      throw Refusal.invalid(
          "it is a folder, which can have neither a checksum nor an archive format");
    }
    return content;
  }
}
