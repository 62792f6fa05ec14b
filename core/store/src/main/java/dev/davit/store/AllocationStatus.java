package dev.davit.store;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node reports of an allocation. Only that node writes it, and only while the allocation's
 * record exists. With no status yet, an allocation is pending.
 */
public record AllocationStatus(
    String allocationId,
    Phase phase,
    String description,
    Map<String, TaskStatus> tasks,
    Instant modified,
    @Nullable Health health) {

  /** One with no verdict on its health. */
  public AllocationStatus(
      String allocationId,
      Phase phase,
      String description,
      Map<String, TaskStatus> tasks,
      Instant modified) {
    this(allocationId, phase, description, tasks, modified, null);
  }

  /**
   * Nomad's client status. It is complete or failed only once every task is dead. No node reports
   * the last two: they come from {@link AllocationRecord#absence}.
   */
  public enum Phase {
    PENDING,
    RUNNING,
    COMPLETE,
    FAILED,
    UNKNOWN,
    LOST;

    public boolean isTerminal() {
      return this == COMPLETE || this == FAILED || this == LOST;
    }
  }
}
