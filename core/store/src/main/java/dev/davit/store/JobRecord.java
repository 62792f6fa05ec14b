package dev.davit.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The head of a job: which version counts, and how it stands. Only the scheduler writes it.
 *
 * @param firstVersion zero, unless a purged job of this name still had tasks when this one came:
 *     lower versions, and what refers to them, are that job's
 * @param evaluationId the latest evaluation
 * @param deploymentId the deployment of {@code version}; empty if it has none
 * @param lastLaunch of a periodic job, the last launch that fell due, whether made or skipped
 */
public record JobRecord(
    JobKey key,
    long firstVersion,
    long version,
    String evaluationId,
    String deploymentId,
    Status status,
    @Nullable Instant lastLaunch) {

  /** Nomad's job status. */
  public enum Status {
    /** Nothing runs, but an allocation waits for room or for its reschedule delay. */
    PENDING,
    /** Some allocation has not ended, or it is a system, periodic or parameterized job. */
    RUNNING,
    /** Every allocation has ended and no other is owed. */
    DEAD
  }

  /** The number by which users know a version: a job counts its own from zero. */
  public long shown(long stored) {
    return stored - firstVersion;
  }

  public JobRecord with(Status changed) {
    return new JobRecord(
        key, firstVersion, version, evaluationId, deploymentId, changed, lastLaunch);
  }

  public JobRecord evaluatedBy(String id) {
    return new JobRecord(key, firstVersion, version, id, deploymentId, status, lastLaunch);
  }

  public JobRecord launchedAt(Instant time) {
    return new JobRecord(key, firstVersion, version, evaluationId, deploymentId, status, time);
  }
}
