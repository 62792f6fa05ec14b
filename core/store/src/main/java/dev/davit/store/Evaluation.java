package dev.davit.store;

import java.time.Instant;
import java.util.Map;

/**
 * What the scheduler made of one request. It is finished by the time its id is given out.
 *
 * @param deploymentId the deployment that was under way, or that it began; else empty
 * @param unplaced by group, what found no room. Kept up to date while it is the job's latest.
 */
public record Evaluation(
    String id,
    JobKey job,
    long jobVersion,
    Trigger trigger,
    String deploymentId,
    Instant created,
    Map<String, Unplaced> unplaced) {

  /** The request behind it. */
  public enum Trigger {
    JOB_REGISTER,
    JOB_DEREGISTER,
    JOB_SCALING,
    PERIODIC_JOB,
    ALLOC_STOP,
    DEPLOYMENT_WATCHER,
    /** What had failed by then is replaced at once, whatever its reschedule policy says. */
    FORCED_RESCHEDULE
  }

  public Evaluation with(Map<String, Unplaced> changed) {
    return new Evaluation(id, job, jobVersion, trigger, deploymentId, created, changed);
  }
}
