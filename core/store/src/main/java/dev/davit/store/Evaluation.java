package dev.davit.store;

import java.time.Instant;
import java.util.Map;

/**
 * What the scheduler made of one version of a job. It is finished by the time its id is given out.
 *
 * @param unplaced by group, what found no room. Kept up to date while the version is the latest.
 */
public record Evaluation(
    String id,
    JobKey job,
    long jobVersion,
    Trigger trigger,
    Instant created,
    Map<String, Unplaced> unplaced) {

  /** The request behind it. */
  public enum Trigger {
    JOB_REGISTER,
    JOB_DEREGISTER
  }

  public Evaluation with(Map<String, Unplaced> changed) {
    return new Evaluation(id, job, jobVersion, trigger, created, changed);
  }
}
