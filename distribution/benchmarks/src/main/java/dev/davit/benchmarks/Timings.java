package dev.davit.benchmarks;

import java.time.Duration;
import java.util.List;

/** The durations of one operation, in the order in which they were taken. */
record Timings(List<Duration> all) {
  static <T extends Comparable<T>> T median(List<T> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  @Override
  public String toString() {
    List<Duration> sorted = all.stream().sorted().toList();
    return "median %d ms, least %d, most %d, first %d (%d runs)"
        .formatted(
            median(all).toMillis(),
            sorted.getFirst().toMillis(),
            sorted.getLast().toMillis(),
            all.getFirst().toMillis(),
            all.size());
  }
}
