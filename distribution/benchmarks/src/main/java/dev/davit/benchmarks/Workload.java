package dev.davit.benchmarks;

import dev.davit.client.Json;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One round of {@link TasksBenchmark} on one agent. Prints each figure as a row, a tab, a number.
 */
final class Workload {
  private static final int SINGLE_JOBS = 25;
  private static final Duration SETTLING = Duration.ofSeconds(3);

  /** Past the time for which a deployment watches its tasks' health. */
  private static final Duration DEPLOYING = Duration.ofSeconds(12);

  private static final Duration IDLING = Duration.ofSeconds(10);

  private final Contender agent;
  private final Path folder;

  private Workload(Contender agent, Path folder) {
    this.agent = agent;
    this.folder = folder;
  }

  static void run(Path program, Path folder, int tasks) throws Exception {
    // The first start pays for this Java's own classes, and for reading the program from disk.
    new Contender(program, Files.createDirectory(folder.resolve("first"))).kill();
    long began = System.nanoTime();
    Workload workload = new Workload(new Contender(program, folder), folder);
    print("Start to ready, s", secondsSince(began));
    Thread.sleep(SETTLING);
    print("Idle memory, MiB", Overhead.mebibytes());

    workload.singleJobs();
    print(
        2 * tasks + " short tasks, s",
        workload.finish("burst", 2 * tasks, "raw_exec", "/bin/true"));
    String writer = "yes " + "x".repeat(99) + " | head -c 1000000000";
    print("1 GB of log lines, s", workload.finish("logs", 1, "raw_exec", "/bin/sh", "-c", writer));
    print("An exec task, submit to complete, s", workload.finish("exec", 1, "exec", "/bin/true"));
    workload.idleServices(tasks);
    workload.crash(tasks);
  }

  private void singleJobs() throws Exception {
    Path pipe = folder.resolve("pipe");
    new ProcessBuilder("mkfifo", pipe.toString()).inheritIO().start().waitFor();
    List<Double> started = new ArrayList<>();
    List<Double> complete = new ArrayList<>();
    // Opened for writing too, so that opening it waits for nobody.
    try (RandomAccessFile news = new RandomAccessFile(pipe.toFile(), "rw")) {
      for (int i = 0; i < SINGLE_JOBS; i++) {
        long began = System.nanoTime();
        submit(
            "one-" + i, "batch", 1, "raw_exec", "/bin/sh", "-c", "echo >\"$0\"", pipe.toString());
        news.readByte();
        started.add(1000 * secondsSince(began));
        agent.awaitStatus("one-" + i, "complete", 1);
        complete.add(1000 * secondsSince(began));
      }
    }
    print("Submit to started, ms", Timings.median(started));
    print("Submit to complete, ms", Timings.median(complete));
  }

  private double finish(String job, int count, String driver, String... words) throws Exception {
    long began = System.nanoTime();
    submit(job, "batch", count, driver, words);
    agent.awaitStatus(job, "complete", count);
    return secondsSince(began);
  }

  private void idleServices(int tasks) throws Exception {
    Thread.sleep(SETTLING);
    double before = Overhead.mebibytes();
    submit("idle", "service", tasks, "raw_exec", "/bin/sleep", Overhead.A_DAY);
    agent.awaitStatus("idle", "running", tasks);
    Thread.sleep(DEPLOYING);
    double loaded = Overhead.mebibytes();
    print("Memory with " + tasks + " tasks, MiB", loaded);
    print("Memory per task, MiB", (loaded - before) / tasks);

    Duration used = Overhead.processorTime();
    Thread.sleep(IDLING);
    used = Overhead.processorTime().minus(used);
    print(
        "CPU with " + tasks + " idle tasks, % of a core",
        100.0 * used.toNanos() / IDLING.toNanos());
  }

  private void crash(int tasks) throws Exception {
    Set<Long> running = Overhead.tasks();
    String allocation = agent.allocations("idle").getLast().get("ID").asText();
    Json signal = Json.of(Map.of("Task", "t", "Signal", "SIGCONT"));
    agent.kill();
    long began = System.nanoTime();
    agent.restart();
    agent.poll(
        Duration.ofMillis(20),
        () -> {
          agent.client.put("client", "allocation", allocation, "signal").body(signal).send();
          return true;
        });
    print("kill -9 to control regained, s", secondsSince(began));
    Thread.sleep(SETTLING);
    if (running.size() != tasks || !Overhead.tasks().equals(running)) {
      throw new IllegalStateException("the restart lost or doubled a task");
    }
    // An agent that is killed with its tasks would leave their cgroups behind.
    agent.client.delete("job", "idle").send();
    agent.awaitNoneRunning("idle", tasks);
  }

  private void submit(String id, String type, int count, String driver, String... words) {
    boolean loud = id.equals("logs");
    Json task =
        Json.object()
            .with("Name", "t")
            .with("Driver", driver)
            .with(
                "Config",
                Map.of("command", words[0], "args", List.of(words).subList(1, words.length)))
            .with("Resources", Map.of("CPU", 20, "MemoryMB", 64))
            .with("LogConfig", Map.of("MaxFiles", loud ? 10 : 1, "MaxFileSizeMB", loud ? 10 : 1));
    Json group =
        Json.object()
            .with("Name", "g")
            .with("Count", count)
            .with("EphemeralDisk", Map.of("SizeMB", loud ? 300 : 10))
            .with("Tasks", List.of(task));
    Json job = Json.of(Map.of("ID", id, "Name", id, "Type", type, "TaskGroups", List.of(group)));
    agent.client.put("jobs").body(Json.object().with("Job", job)).send();
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  private static void print(String row, double figure) {
    System.out.println(row + "\t" + figure);
  }
}
