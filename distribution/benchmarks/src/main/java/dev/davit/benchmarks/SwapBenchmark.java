package dev.davit.benchmarks;

import dev.davit.client.DavitClient;
import dev.davit.client.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Manifest;

/** From a complete jar in the deploy folder to every task on the new version. */
final class SwapBenchmark {
  private static final int TASKS = 100;
  private static final int SWAPS = 21;

  /** An operator's swap does not find the threads of the last one still warm. */
  private static final Duration PAUSE = Duration.ofSeconds(3);

  private static final String JOB =
      """
      job "idle" {
        group "g" {
          count = %d
          task "t" {
            driver = "raw_exec"
            config {
              command = "/bin/sleep"
              args    = ["3600"]
            }
          }
        }
      }
      """
          .formatted(TASKS);

  private SwapBenchmark() {}

  static void run() throws Exception {
    MeasuredAgent agent = new MeasuredAgent("");
    try {
      agent.awaitLog("has started");
      DavitClient client = agent.client();
      client.jobs().register(client.jobs().parse(JOB));
      MeasuredAgent.await("the tasks", () -> undisturbed(client) == TASKS);
      measure(agent, "dev.davit.driver.exec", "davit-driver-exec.jar");
      measure(agent, "dev.davit.hook.standard", "davit-hook-standard.jar");
      if (undisturbed(client) != TASKS) {
        throw new IllegalStateException("a swap disturbed a task");
      }
    } finally {
      agent.remove();
    }
  }

  private static long undisturbed(DavitClient client) {
    return client.get("job", "idle", "allocations").json().items().stream()
        .map(allocation -> allocation.get("TaskStates").get("t"))
        .filter(
            task ->
                task.get("State").asText().equals("running") && task.get("Restarts").asInt() == 0)
        .count();
  }

  private static void measure(MeasuredAgent agent, String bundle, String file) throws Exception {
    List<Duration> times = new ArrayList<>();
    for (int swap = 1; swap <= SWAPS; swap++) {
      String version = "1.0." + swap;
      Path jar = agent.dataDir().resolve(file);
      setVersion(
          Files.copy(MeasuredAgent.HOME.resolve("bundles/plugins").resolve(file), jar), version);
      Thread.sleep(PAUSE);

      long began = System.nanoTime();
      Files.move(
          jar, agent.dataDir().resolve("deploy").resolve(file), StandardCopyOption.ATOMIC_MOVE);
      agent.awaitLog("Now running " + bundle + " " + version + " ");
      times.add(Duration.ofNanos(System.nanoTime() - began));

      if (agent.client().get("bundles").json().items().stream()
          .noneMatch(row -> hasEveryTask(row, bundle, version))) {
        throw new IllegalStateException("not every task is on " + bundle + " " + version);
      }
    }
    System.out.printf("Swap of %s under %d tasks: %s%n", bundle, TASKS, new Timings(times));
  }

  private static boolean hasEveryTask(Json row, String bundle, String version) {
    return row.get("SymbolicName").asText().equals(bundle)
        && row.get("Version").asText().equals(version)
        && row.get("Tasks").asInt() == TASKS;
  }

  private static void setVersion(Path jar, String version) throws IOException {
    try (FileSystem content = FileSystems.newFileSystem(jar)) {
      Path file = content.getPath("META-INF/MANIFEST.MF");
      Manifest manifest = new Manifest(new ByteArrayInputStream(Files.readAllBytes(file)));
      manifest.getMainAttributes().putValue("Bundle-Version", version);
      try (OutputStream output = Files.newOutputStream(file)) {
        manifest.write(output);
      }
    }
  }
}
