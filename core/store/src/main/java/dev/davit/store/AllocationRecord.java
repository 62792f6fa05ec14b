package dev.davit.store;

import dev.davit.api.AssignedPort;
import dev.davit.store.NodeRecord.Amounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler wants of one allocation. Only the scheduler writes it. Deleting it tells the
 * node to stop the allocation and remove its files.
 *
 * @param jobVersion moves on when the job changes in a way that leaves this group's tasks alone
 * @param neededHooks by task, the hooks without which it must not start, those of its group too
 * @param resources what it holds on its node until it has ended, the worth of its cores included
 * @param cores the numbers of the cores that it has to itself, by task
 */
public record AllocationRecord(
    String id,
    JobKey job,
    long jobVersion,
    String group,
    int index,
    String nodeId,
    Desired desired,
    String desiredReason,
    List<AssignedPort> ports,
    Map<String, Set<String>> neededHooks,
    Instant created,
    String evaluationId,
    Amounts resources,
    Map<String, List<Integer>> cores,
    Lineage lineage,
    Rollout rollout) {

  /** What should become of it. */
  public enum Desired {
    RUN,
    STOP
  }

  /**
   * Its place among the allocations that have had its name.
   *
   * @param previousId the one that it replaces, or empty
   * @param nextId the one that replaced it, or empty
   * @param reschedules the latest failures that led to it, oldest first
   * @param rescheduleAt when its replacement is due, if it failed and one is owed
   * @param makesWay whether it was stopped so that another can take its place
   */
  public record Lineage(
      String previousId,
      String nextId,
      List<Reschedule> reschedules,
      @Nullable Instant rescheduleAt,
      boolean makesWay) {
    public static final Lineage NONE = new Lineage("", "", List.of(), null, false);

    public Lineage followedBy(String id) {
      return new Lineage(previousId, id, reschedules, null, makesWay);
    }

    public Lineage dueAt(@Nullable Instant time) {
      return new Lineage(previousId, nextId, reschedules, time, makesWay);
    }
  }

  /**
   * Its part in a deployment.
   *
   * @param deploymentId empty if it has none
   * @param canary whether it is a canary that has not been promoted
   * @param verdict one that a user gave, which overrules the node's
   */
  public record Rollout(String deploymentId, boolean canary, @Nullable Health verdict) {
    public static final Rollout NONE = new Rollout("", false, null);
  }

  /** The replacement of one failed allocation, after a delay. */
  public record Reschedule(Instant time, String allocationId, String nodeId, Duration delay) {}

  public String name() {
    return job.id() + "." + group + "[" + index + "]";
  }

  /** Its job's key in {@link Table#JOB_VERSIONS}. */
  public String jobVersionKey() {
    return JobVersion.key(job, jobVersion);
  }

  public AllocationRecord stopped(String reason) {
    Lineage last =
        new Lineage(lineage.previousId, lineage.nextId, lineage.reschedules, null, false);
    return with(jobVersion, neededHooks, Desired.STOP, reason, last, rollout);
  }

  /** Stopped so that another can take its place. */
  public AllocationRecord makingWay(String reason) {
    Lineage open = new Lineage(lineage.previousId, lineage.nextId, lineage.reschedules, null, true);
    return with(jobVersion, neededHooks, Desired.STOP, reason, open, rollout);
  }

  public AllocationRecord updatedTo(JobVersion version) {
    Map<String, Set<String>> hooks = version.neededHooks().getOrDefault(group, Map.of());
    return with(version.version(), hooks, desired, desiredReason, lineage, rollout);
  }

  public AllocationRecord with(Lineage changed) {
    return with(jobVersion, neededHooks, desired, desiredReason, changed, rollout);
  }

  public AllocationRecord with(Rollout changed) {
    return with(jobVersion, neededHooks, desired, desiredReason, lineage, changed);
  }

  private AllocationRecord with(
      long version,
      Map<String, Set<String>> hooks,
      Desired wish,
      String reason,
      Lineage line,
      Rollout part) {
    return new AllocationRecord(
        id,
        job,
        version,
        group,
        index,
        nodeId,
        wish,
        reason,
        ports,
        hooks,
        created,
        evaluationId,
        resources,
        cores,
        line,
        part);
  }
}
