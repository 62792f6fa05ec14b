package dev.davit.benchmarks;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long a user waits for a command, from its start to its exit. */
final class CommandsBenchmark {
  private static final int RUNS = 11;
  private static final String JOB =
      """
      job "trivial" {
        type = "batch"
        group "g" {
          task "t" {
            driver = "raw_exec"
            config { command = "/bin/true" }
          }
        }
      }
      """;

  private CommandsBenchmark() {}

  static void run() throws Exception {
    MeasuredAgent agent = new MeasuredAgent("");
    try {
      agent.awaitLog("has started");
      agent.client().jobs().register(agent.client().jobs().parse(JOB));
      String dataDir = "-data-dir=" + agent.dataDir();
      measure("davit job status", "job", "status", dataDir);
      measure("davit job status JOB", "job", "status", dataDir, "trivial");
      Path job = Files.writeString(agent.dataDir().resolve("trivial.nomad.hcl"), JOB);
      measure("davit run", "run", job.toString());
    } finally {
      agent.remove();
    }
  }

  private static void measure(String title, String... arguments) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(MeasuredAgent.HOME.resolve("bin/davit").toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.matches("(DAVIT|NOMAD)_(ADDR|TOKEN)"));
    command.environment().put("DOCKER_HOST", "unix:///nonexistent/docker.sock");
    command.environment().put("CONSUL_HTTP_ADDR", "unix:///nonexistent/consul.sock");
    List<Duration> times = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      long began = System.nanoTime();
      if (command.start().waitFor() != 0) {
        throw new IllegalStateException(title + " failed");
      }
      times.add(Duration.ofNanos(System.nanoTime() - began));
    }
    System.out.printf("%s: %s%n", title, new Timings(times));
  }
}
