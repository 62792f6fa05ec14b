package dev.davit.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Runs the benchmarks that its arguments name. */
public final class Benchmarks {
  private interface Benchmark {
    void run() throws Exception;
  }

  private static final Map<String, Benchmark> ALL =
      new TreeMap<>(
          Map.of(
              "tasks",
              TasksBenchmark::run,
              "commands",
              CommandsBenchmark::run,
              "swap",
              SwapBenchmark::run,
              "placement",
              PlacementBenchmark::run));

  private Benchmarks() {}

  public static void main(String[] names) throws Exception {
    if (names.length == 3 && names[0].equals(TasksBenchmark.ROUND)) {
      TasksBenchmark.runRound(names[1], names[2]);
      return;
    }
    if (names.length == 0 || !ALL.keySet().containsAll(List.of(names))) {
      System.err.println("Name one or more of: " + String.join(", ", ALL.keySet()));
      System.exit(1);
    }
    System.out.printf(
        "%d cores, load average %s%n",
        Runtime.getRuntime().availableProcessors(),
        Files.readString(Path.of("/proc/loadavg")).split(" ", 2)[0]);
    for (String name : names) {
      Objects.requireNonNull(ALL.get(name)).run();
    }
  }
}
