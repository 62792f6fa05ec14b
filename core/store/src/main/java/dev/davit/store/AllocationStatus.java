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
 * @param seenAbsence the start of the absence that its node knew of when it sent this
 */
public record AllocationStatus(
    String allocationId,
    Phase phase,
    String description,
    Map<String, TaskStatus> tasks,
    Instant modified,
    @Nullable Health health,
    List<String> troubles,
    Teardown teardown,
    @Nullable Instant seenAbsence) {

  /** One with no verdict on its health. */
  public AllocationStatus(
      String allocationId,
      Phase phase,
      String description,
      Map<String, TaskStatus> tasks,
      Instant modified) {
    this(allocationId, phase, description, tasks, modified, null, List.of(), Teardown.NONE, null);
  }

  public AllocationStatus with(@Nullable Health verdict) {
    return new AllocationStatus(
        allocationId,
        phase,
        description,
        tasks,
        modified,
        verdict,
        troubles,
        teardown,
        seenAbsence);
  }

  /** As the answer to the absence that the allocation's record shows, if any. */
  public AllocationStatus answering(AllocationRecord allocation) {
    AllocationRecord.Absence absence = allocation.absence();
    Instant since = absence == null ? null : absence.since();
    return new AllocationStatus(
        allocationId, phase, description, tasks, modified, health, troubles, teardown, since);
  }

  /** What its hooks have yet to undo, once its tasks have ended. */
  public enum Teardown {
    NONE,
    UNDER_WAY,
    /** The first try has failed, and more may take any time. */
    OWED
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
