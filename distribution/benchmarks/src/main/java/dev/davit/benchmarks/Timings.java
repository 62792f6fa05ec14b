package dev.davit.benchmarks;

import java.time.Duration;
import java.util.List;

/** The durations of one operation, in the order in which they were taken. */
record Timings(List<Duration> all) {
  @Override
  public String toString() {
    List<Duration> sorted = all.stream().sorted().toList();
    return "median %d ms, least %d, most %d, first %d (%d runs)"
        .formatted(
            sorted.get(sorted.size() / 2).toMillis(),
            sorted.getFirst().toMillis(),
            sorted.getLast().toMillis(),
            all.getFirst().toMillis(),
            all.size());
  }
}
