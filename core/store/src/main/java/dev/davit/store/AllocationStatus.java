package dev.davit.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node reports of an allocation. Only that node writes it, and only while the allocation's
 * record exists. With no status yet, an allocation is pending.
 *
 * @param troubles what its hooks find wrong at present, such as a failing check
 */
public record AllocationStatus(
    String allocationId,
    Phase phase,
    String description,
    Map<String, TaskStatus> tasks,
    Instant modified,
    @Nullable Health health,
    List<String> troubles) {

  /** One with no troubles. */
  public AllocationStatus(
      String allocationId,
      Phase phase,
      String description,
      Map<String, TaskStatus> tasks,
      Instant modified,
      @Nullable Health health) {
    this(allocationId, phase, description, tasks, modified, health, List.of());
  }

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
