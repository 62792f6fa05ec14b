package dev.davit.store;

/**
 * The head of a job: which version counts, and how it stands. Only the scheduler writes it.
 *
 * @param firstVersion zero, unless a purged job of this name still had tasks when this one came:
 *     lower versions, and what refers to them, are that job's
 * @param evaluationId the evaluation of {@code version}
 */
public record JobRecord(
    JobKey key, long firstVersion, long version, String evaluationId, Status status) {

  /** Nomad's job status. */
  public enum Status {
    /** Nothing runs, but an allocation waits for room or for its reschedule delay. */
    PENDING,
    /** Some allocation has not ended. */
    RUNNING,
    /** Every allocation has ended and no other is owed. */
    DEAD
  }

  public JobRecord with(Status changed) {
    return new JobRecord(key, firstVersion, version, evaluationId, changed);
  }
}
