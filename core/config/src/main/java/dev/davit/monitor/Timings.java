package dev.davit.monitor;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** How long one kind of work has taken since the agent started, and how often it has failed. */
public final class Timings {
  /** The upper bounds of the buckets, in seconds. */
  public static final List<Double> BOUNDS =
      List.of(0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 60.0);

  /**
   * Times are in seconds, and zero if there was no work.
   *
   * @param within for each bound, how many took no longer
   */
  public record Summary(
      long count, long errors, double sum, double min, double max, List<Long> within) {}

  private final long[] within = new long[BOUNDS.size()];
  private long count;
  private long errors;
  private double sum;
  private double min;
  private double max;

  /** Adds work that ends now, and began at that {@link System#nanoTime}. */
  public void addSince(long began) {
    add(Duration.ofNanos(System.nanoTime() - began));
  }

  public synchronized void add(Duration took) {
    double seconds = took.toNanos() / 1e9;
    for (int i = 0; i < within.length; i++) {
      within[i] += seconds <= BOUNDS.get(i) ? 1 : 0;
    }
    min = count == 0 ? seconds : Math.min(min, seconds);
    max = Math.max(max, seconds);
    sum += seconds;
    count++;
  }

  public synchronized void countError() {
    errors++;
  }

  public synchronized Summary summary() {
    return new Summary(count, errors, sum, min, max, Arrays.stream(within).boxed().toList());
  }
}
