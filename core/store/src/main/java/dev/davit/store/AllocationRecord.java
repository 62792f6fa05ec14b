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
    Lineage lineage) {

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
   */
  public record Lineage(
      String previousId,
      String nextId,
      List<Reschedule> reschedules,
      @Nullable Instant rescheduleAt) {
    public static final Lineage NONE = new Lineage("", "", List.of(), null);

    public Lineage followedBy(String id) {
      return new Lineage(previousId, id, reschedules, null);
    }

    public Lineage dueAt(@Nullable Instant time) {
      return new Lineage(previousId, nextId, reschedules, time);
    }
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
    return with(jobVersion, Desired.STOP, reason, lineage);
  }

  public AllocationRecord atVersion(long version) {
    return with(version, desired, desiredReason, lineage);
  }

  public AllocationRecord with(Lineage changed) {
    return with(jobVersion, desired, desiredReason, changed);
  }

  private AllocationRecord with(long version, Desired wish, String reason, Lineage line) {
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
        neededHooks,
        created,
        evaluationId,
        resources,
        cores,
        line);
  }
}
