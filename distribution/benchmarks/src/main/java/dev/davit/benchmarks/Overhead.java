package dev.davit.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What an agent and its helpers cost: every process of this pid namespace but ours and tasks'. */
final class Overhead {
  /** The argument of {@code sleep} that marks a task. */
  static final String A_DAY = "86400";

  private Overhead() {}

  static Set<Long> tasks() {
    return ProcessHandle.allProcesses()
        .filter(Overhead::isTask)
        .map(ProcessHandle::pid)
        .collect(Collectors.toSet());
  }

  private static boolean isTask(ProcessHandle process) {
    return process.info().arguments().map(List::of).orElse(List.of()).equals(List.of(A_DAY));
  }

  private static List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.pid() != 1 && !process.equals(ProcessHandle.current()))
        .filter(process -> process.info().command().isPresent() && !isTask(process))
        .toList();
  }

  /** Proportional set size, which counts a shared page once. */
  static double mebibytes() throws IOException {
    long kibibytes = 0;
    for (ProcessHandle process : processes()) {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid(), "smaps_rollup"))) {
        kibibytes += line.startsWith("Pss:") ? Long.parseLong(line.replaceAll("\\D", "")) : 0;
      }
    }
    return kibibytes / 1024.0;
  }

  static Duration processorTime() {
    return processes().stream()
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }
}
