package dev.davit.benchmarks;

import dev.davit.api.files.Directory;
import dev.davit.client.DavitClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** {@code davit agent} as it is shipped, on a free loopback port and in a folder of its own. */
final class MeasuredAgent {
  static final Path HOME = Path.of(System.getProperty("davit.home", "")).normalize();

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String CONFIGURATION =
      """
      client {
        network_interface = "lo"
        cpu_total_compute = 1000000
        memory_total_mb   = 1000000
        disk_total_mb     = 1000000
      }
      plugin "docker" {
        config { endpoint = "unix:///nonexistent/docker.sock" }
      }
      plugin "raw_exec" {
        config { enabled = true }
      }
      consul { enabled = false }
      """;

  private final Path dataDir;
  private final int port;
  private final Process process;
  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

  MeasuredAgent(String moreConfiguration) throws IOException {
    // With this name, the next `davit run` clears up after a benchmark that was interrupted.
    dataDir = Files.createTempDirectory("davit-run-benchmark");
    port = freePort();
    Path configuration =
        Files.writeString(
            dataDir.resolve("agent.hcl"),
            CONFIGURATION + moreConfiguration + "ports {\n http = " + port + "\n rpc = 0\n}");
    process =
        new ProcessBuilder(
                HOME.resolve("bin/davit").toString(),
                "agent",
                "-config=" + configuration,
                "-data-dir=" + dataDir)
            .start();
    Thread.ofPlatform().daemon().start(() -> process.errorReader().lines().forEach(log::add));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  Path dataDir() {
    return dataDir;
  }

  DavitClient client() throws IOException {
    return DavitClient.builder()
        .address("http://127.0.0.1:" + port)
        .token(Files.readString(dataDir.resolve("admin.token")))
        .build();
  }

  /** Costs the agent nothing, unlike asking its API again and again. */
  void awaitLog(String text) throws InterruptedException {
    while (true) {
      String line = log.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (line == null) {
        throw new IllegalStateException("the agent never said: " + text);
      } else if (line.contains(text)) {
        return;
      } else if (!line.contains("[INFO]")) {
        System.err.println(line);
      }
    }
  }

  /** For what is not being timed. */
  static void await(String what, Callable<Boolean> condition) throws Exception {
    for (long began = System.nanoTime(); !condition.call(); Thread.sleep(200)) {
      if (System.nanoTime() - began > PATIENCE.toNanos()) {
        throw new IllegalStateException("gave up waiting for " + what);
      }
    }
  }

  /** Removes its jobs, since they would outlive it, then it and its folder. */
  void remove() throws Exception {
    try {
      DavitClient client = client();
      for (var job : client.jobs().list()) {
        client.delete("job", job.id()).query("purge", true).send();
      }
      Directory data = Directory.of(dataDir);
      await(
          "the tasks' end",
          () -> !Files.exists(dataDir.resolve("alloc")) || data.list("alloc").isEmpty());
    } finally {
      end();
    }
    discard();
  }

  private void end() throws InterruptedException {
    // Process.destroy would close the log under its reader.
    process.toHandle().destroy();
    process.waitFor();
  }

  /** Removes one that runs no task itself. */
  void discard() throws Exception {
    end();
    Directory.of(dataDir.resolve("..").normalize()).delete(dataDir.getFileName().toString());
  }
}
