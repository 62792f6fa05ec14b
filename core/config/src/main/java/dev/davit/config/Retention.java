package dev.davit.config;

import java.time.Duration;

/**
 * How long what has ended is kept.
 *
 * @param job a dead job, with all that it has
 * @param evaluation an evaluation, or an allocation that has ended
 * @param batchEvaluation the same, of a batch or sysbatch job
 * @param versions how many of a job's latest versions are kept
 * @param interval how long something may outstay its time, so that much goes in one write
 * @param disk when the node removes the folders of ended allocations early
 */
public record Retention(
    Duration job,
    Duration evaluation,
    Duration batchEvaluation,
    Duration deployment,
    int versions,
    Duration interval,
    Disk disk) {

  public static final Retention DEFAULT =
      new Retention(
          Duration.ofHours(4),
          Duration.ofHours(1),
          Duration.ofHours(24),
          Duration.ofHours(1),
          6,
          Duration.ofMinutes(5),
          new Disk(80, 70, Duration.ofMinutes(1)));

  /** How full the data folder's file system may be, in percent, and how often that is looked at. */
  public record Disk(double spacePercent, double inodePercent, Duration interval) {
    /** No disk is ever too full. */
    public static final Disk UNLIMITED = new Disk(100, 100, Duration.ofDays(1));
  }

  /** For a forced collection, which waits for nothing to age. */
  public Retention expired() {
    Duration none = Duration.ZERO;
    return new Retention(none, none, none, none, versions, interval, disk);
  }

  public Retention with(Disk limits) {
    return new Retention(job, evaluation, batchEvaluation, deployment, versions, interval, limits);
  }
}
