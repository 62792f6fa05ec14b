package dev.davit.store;

import dev.davit.api.AssignedPort;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the scheduler wants of one allocation. Only the scheduler writes it. Deleting it tells the
 * node to stop the allocation and remove its files.
 *
 * @param neededHooks by task, the hooks without which it must not start, those of its group too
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
    Instant created) {

  /** What should become of it. */
  public enum Desired {
    RUN,
    STOP
  }

  public String name() {
    return job.id() + "." + group + "[" + index + "]";
  }
}
