package dev.davit.scheduler;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Takes requests to run, change and stop jobs. Each call returns once its effect is durable and in
 * the store's state. It throws {@link RejectedException} if the request cannot be met, and {@link
 * dev.davit.store.StoreException} if it could not be written; either way nothing has changed.
 *
 * <p>A version is given by the number that users see: {@link dev.davit.store.JobRecord#shown}.
 */
public interface Scheduler {
  /**
   * Stores a job that has been checked and given its defaults, and places what fits. A job that is
   * unchanged and not stopped changes nothing, and gets the evaluation that it already has.
   */
  default Receipt register(Job job) {
    return register(job, Submission.PLAIN);
  }

  Receipt register(Job job, Submission how);

  /** What {@link #register} would do. Writes nothing. */
  Forecast plan(Job job);

  /** Asks for all of a job's allocations to stop. Empty if there is no such job. */
  Optional<Receipt> stop(JobKey job);

  /**
   * Stops a job and forgets it. An allocation that has not ended keeps its record, and so its ports
   * and resources, until it has, but is no longer listed with the job.
   *
   * @return the store's revision afterwards; empty if there is no such job
   */
  OptionalLong purge(JobKey job);

  /**
   * Submits an earlier version again, as a new one.
   *
   * @param onlyFrom the version that must be the latest
   */
  Receipt revert(JobKey job, long version, OptionalLong onlyFrom);

  /** Says whether a deployment may revert to a version. Returns the store's revision. */
  long markStable(JobKey job, long version, boolean stable);

  /** Changes a group's count, as a new version, and adds to the job's scaling history. */
  Receipt scale(JobKey job, Scaling request);

  /**
   * Evaluates a job again.
   *
   * @param reschedule whether failed allocations are replaced now, whatever their policy says
   */
  Receipt evaluate(JobKey job, boolean reschedule);

  /** Stops one allocation. Another takes its place once it has ended. */
  Receipt stopAllocation(String allocationId);

  /** Launches a child of a parameterized job. The receipt is the child's. */
  Receipt dispatch(JobKey job, Dispatch request);

  /** Launches a child of a periodic job now. The receipt is the child's. */
  Receipt launch(JobKey job);

  /** Promotes the canaries of some groups or, with none named, of all. They must be healthy. */
  Receipt promote(String deploymentId, Set<String> groups);

  /** Fails a deployment. If that reverts the job, the receipt is of the new version. */
  Receipt fail(String deploymentId);

  /** Pauses or resumes a deployment. */
  Receipt pause(String deploymentId, boolean paused);

  /** Gives the verdict on some of a deployment's allocations, by id: true for healthy. */
  Receipt setHealth(String deploymentId, Map<String, Boolean> verdicts);

  /** Creates or changes a namespace. Returns the store's revision, as do the next four. */
  long putNamespace(Namespace namespace);

  long deleteNamespace(String name);

  long putNodePool(NodePool pool);

  long deleteNodePool(String name);

  /** Begins or changes a node's drain. Returns the store's revision, as do the next three. */
  long drain(String nodeId, Draining how);

  /** Ends a node's drain, if it has one. What has been told to stop is still replaced. */
  long cancelDrain(String nodeId, boolean markEligible, Map<String, String> meta);

  /** Says whether a node takes new allocations. */
  long setEligible(String nodeId, boolean eligible);

  /** Forgets a node that is down. */
  long purgeNode(String nodeId);

  /** Removes now all that would be removed with age. */
  long collectGarbage();

  /** Why nothing is being scheduled, in words that anyone may see. */
  Optional<String> trouble();

  /**
   * A finished evaluation, and a revision of the store that holds all that it did. A periodic or
   * parameterized job has one too, which places nothing.
   */
  record Receipt(Evaluation evaluation, long revision) {}

  /**
   * A request to drain.
   *
   * @param deadline from now, when all that is left is stopped; empty for never
   */
  record Draining(
      Optional<Duration> deadline, boolean ignoreSystemJobs, Map<String, String> meta) {}

  /**
   * Conditions on a submission.
   *
   * @param checkIndex the revision that must have created the job's latest version; zero if there
   *     must be no such job
   * @param preserveCounts whether groups that the job has already keep their counts
   */
  record Submission(OptionalLong checkIndex, boolean preserveCounts) {
    public static final Submission PLAIN = new Submission(OptionalLong.empty(), false);
  }

  /**
   * A request to scale.
   *
   * @param count empty to leave only a message
   * @param checkIndex as for a {@link Submission}
   */
  record Scaling(
      String group,
      Optional<Integer> count,
      String message,
      boolean error,
      Data meta,
      OptionalLong checkIndex) {

    public static Scaling to(String group, int count) {
      return new Scaling(group, Optional.of(count), "", false, Data.EMPTY, OptionalLong.empty());
    }
  }

  /**
   * A request to dispatch.
   *
   * @param idempotencyToken unless empty, a child that has it is returned instead of a new one
   * @param idPrefix unless empty, it goes into the child's id
   * @param priority zero for the parent's
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Dispatch(
      byte[] payload,
      Map<String, String> meta,
      String idempotencyToken,
      String idPrefix,
      int priority) {

    public static Dispatch of(byte[] payload, Map<String, String> meta) {
      return new Dispatch(payload, meta, "", "", 0);
    }
  }
}
