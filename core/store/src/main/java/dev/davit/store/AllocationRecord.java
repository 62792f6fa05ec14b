package dev.davit.store;

import dev.davit.api.AssignedDevice;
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
 * @param absence null unless its node has gone down under it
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
    List<AssignedDevice> devices,
    Lineage lineage,
    Rollout rollout,
    @Nullable Absence absence) {

  /** What should become of it. */
  public enum Desired {
    RUN,
    STOP
  }

  /** Why an allocation that has not failed gets a replacement. */
  public enum Cause {
    /** Its node is being drained. */
    DRAIN,
    /** Its node went down. */
    LOST_NODE,
    /** Its job changed, or a user stopped it. */
    OTHER
  }

  /**
   * A time without word of it, which overrules what its node last reported.
   *
   * @param lost whether it has been given up, for good. Until then it is unknown, and still wanted.
   */
  public record Absence(Instant since, boolean lost) {}

  /**
   * Its place among the allocations that have had its name.
   *
   * @param previousId the one that it replaces, or empty
   * @param nextId the one that replaced it, or empty
   * @param reschedules the latest failures that led to it, oldest first
   * @param rescheduleAt when its replacement is due, if it failed and one is owed
   * @param cause why another is to take its place, or has; null if none is, or only for a failure
   * @param originId the first of its {@linkplain AllocationRecord#lineId line}; empty if it is that
   */
  public record Lineage(
      String previousId,
      String nextId,
      List<Reschedule> reschedules,
      @Nullable Instant rescheduleAt,
      @Nullable Cause cause,
      String originId) {
    public static final Lineage NONE = after("");

    /** That of a replacement for one that did not fail. */
    public static Lineage after(String previousId) {
      return new Lineage(previousId, "", List.of(), null, null, "");
    }

    /** That of a replacement which is the same work on another node, if the cause allows that. */
    public static Lineage continuing(AllocationRecord previous) {
      String origin = previous.lineage().leavesItsNode() ? previous.lineId() : "";
      return new Lineage(previous.id(), "", List.of(), null, null, origin);
    }

    /** Whether it makes way only because its node drains or went down. */
    public boolean leavesItsNode() {
      return cause == Cause.DRAIN || cause == Cause.LOST_NODE;
    }

    public boolean makesWay() {
      return cause != null;
    }

    public Lineage because(@Nullable Cause why) {
      return new Lineage(previousId, nextId, reschedules, null, why, originId);
    }

    public Lineage followedBy(String id) {
      return new Lineage(previousId, id, reschedules, null, cause, originId);
    }

    public Lineage dueAt(@Nullable Instant time) {
      return new Lineage(previousId, nextId, reschedules, time, cause, originId);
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

  /** The same for the allocations that pass a remote task on, from node to node. */
  public String lineId() {
    return lineage.originId().isEmpty() ? id : lineage.originId();
  }

  public String name() {
    return job.id() + "." + group + "[" + index + "]";
  }

  /** Its job's key in {@link Table#JOB_VERSIONS}. */
  public String jobVersionKey() {
    return JobVersion.key(job, jobVersion);
  }

  public AllocationRecord stopped(String reason) {
    return with(
        jobVersion, neededHooks, Desired.STOP, reason, lineage.because(null), rollout, givenUp());
  }

  /** Stopped so that another can take its place. */
  public AllocationRecord makingWay(Cause cause, String reason) {
    return with(
        jobVersion, neededHooks, Desired.STOP, reason, lineage.because(cause), rollout, givenUp());
  }

  /** Nobody waits for an absent one that is no longer wanted. */
  private @Nullable Absence givenUp() {
    return absence == null ? null : new Absence(absence.since(), true);
  }

  /** Whether it is unknown, and another has its place or is to have it. */
  public boolean isDisplaced() {
    return absence != null && !absence.lost() && lineage.makesWay();
  }

  public AllocationRecord updatedTo(JobVersion version) {
    Map<String, Set<String>> hooks = version.neededHooks().getOrDefault(group, Map.of());
    return with(version.version(), hooks, desired, desiredReason, lineage, rollout, absence);
  }

  public AllocationRecord with(Lineage changed) {
    return with(jobVersion, neededHooks, desired, desiredReason, changed, rollout, absence);
  }

  public AllocationRecord with(Rollout changed) {
    return with(jobVersion, neededHooks, desired, desiredReason, lineage, changed, absence);
  }

  public AllocationRecord withAbsence(@Nullable Absence changed) {
    return with(jobVersion, neededHooks, desired, desiredReason, lineage, rollout, changed);
  }

  private AllocationRecord with(
      long version,
      Map<String, Set<String>> hooks,
      Desired wish,
      String reason,
      Lineage line,
      Rollout part,
      @Nullable Absence away) {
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
        devices,
        line,
        part,
        away);
  }
}
