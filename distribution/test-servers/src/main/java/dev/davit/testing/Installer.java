package dev.davit.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Installs conda-forge packages once, however many test runs ask for them at the same time. */
record Installer(Path cache, String micromamba) {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** Gives the folder that holds the packages. */
  Path install(List<String> packages) throws IOException {
    String name = String.join("_", packages).replace('=', '-');
    Path prefix = cache.resolve(name);
    // An install names its own path, so it cannot be made elsewhere and then moved into place.
    Path complete = prefix.resolve(".complete");
    if (Files.exists(complete)) {
      return prefix;
    }
    Files.createDirectories(cache);
    // A file lock keeps out other processes, but not other threads.
    synchronized (Installer.class) {
      try (FileChannel file = FileChannel.open(cache.resolve("lock"), CREATE, WRITE);
          FileLock _ = file.lock()) {
        if (!Files.exists(complete)) {
          remove(prefix);
          create(prefix, packages, cache.resolve(name + ".log"));
          Files.createFile(complete);
        }
      }
    }
    return prefix;
  }

  private void create(Path prefix, List<String> packages, Path log) throws IOException {
    List<String> command = new ArrayList<>(List.of(micromamba, "create", "-y", "-q"));
    command.addAll(List.of("-p", prefix.toString(), "--override-channels", "-c", "conda-forge"));
    command.addAll(packages);
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      if (!process.waitFor(PATIENCE)) {
        throw new IOException("micromamba took over " + PATIENCE.toMinutes() + " minutes");
      }
      if (process.exitValue() != 0) {
        throw new IOException("micromamba failed: " + Files.readString(log).strip());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while micromamba ran");
    } finally {
      process.destroyForcibly();
    }
  }

  private static void remove(Path unfinished) throws IOException {
    if (Files.exists(unfinished)) {
      try (Stream<Path> files = Files.walk(unfinished)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
