package dev.davit.store;

import dev.davit.api.job.Job;
import dev.davit.store.NodeState.Drain;
import java.time.Instant;
import java.util.List;

/** The order in which allocations leave a draining node: what others rely on goes last. */
public record DrainOrder(State state, Drain drain, Instant now) {
  private enum Turn {
    WORKLOAD,
    SYSTEM,
    STORAGE
  }

  /** Whether the drain leaves it running. */
  public boolean spares(AllocationRecord allocation) {
    return drain.ignoreSystemJobs() && jobOf(allocation).type().equals(Job.SYSTEM);
  }

  /** Those that have to end before the drain is complete. */
  public List<AllocationRecord> remainingOn(String nodeId) {
    return state.allocationsOn(nodeId).stream()
        .map(Stored::value)
        .filter(it -> !state.phaseOf(it).isTerminal() && !spares(it))
        .toList();
  }

  /** Those that have ended, and whose data their replacements have yet to fetch. */
  public List<AllocationRecord> handingOverOn(String nodeId) {
    return state.allocationsOn(nodeId).stream()
        .map(Stored::value)
        .filter(it -> it.lineage().makesWay() && state.reportedPhaseOf(it.id()).isTerminal())
        .filter(this::isAwaited)
        .toList();
  }

  private boolean isAwaited(AllocationRecord allocation) {
    boolean migrates =
        state
            .latestVersion(allocation.job())
            .map(Stored::value)
            .filter(latest -> !latest.stopped() && latest.job().type().equals(Job.SERVICE))
            .flatMap(latest -> latest.job().group(allocation.group()))
            .filter(group -> group.migratesDisk() && allocation.index() < group.count())
            .isPresent();
    return migrates
        && (allocation.lineage().nextId().isEmpty()
            ? !state.unplaced(allocation.job()).containsKey(allocation.group())
            : state.hasPendingSuccessor(allocation));
  }

  /** Those on its node that have to end, and be torn down, before it is stopped. */
  public List<AllocationRecord> ahead(AllocationRecord allocation) {
    Turn turn = turnOf(allocation);
    if (turn == Turn.WORKLOAD) {
      return List.of();
    }
    return state.allocationsOn(allocation.nodeId()).stream()
        .map(Stored::value)
        .filter(it -> isPresent(it, turn) && !spares(it) && turnOf(it).compareTo(turn) < 0)
        .toList();
  }

  private boolean isPresent(AllocationRecord allocation, Turn waiting) {
    if (!state.phaseOf(allocation).isTerminal()) {
      return true;
    }
    return switch (state.teardownOf(allocation)) {
      case NONE -> false;
      case UNDER_WAY -> true;
      // Without its plugin, a volume that failed to unmount would stay claimed.
      case OWED -> waiting == Turn.STORAGE && hasCsiVolume(allocation) && !drain.isOverdue(now);
    };
  }

  private boolean hasCsiVolume(AllocationRecord allocation) {
    return jobOf(allocation).group(allocation.group()).orElseThrow().volumes().stream()
        .anyMatch(volume -> volume.type().equals("csi"));
  }

  private Turn turnOf(AllocationRecord allocation) {
    Job job = jobOf(allocation);
    if (job.group(allocation.group()).orElseThrow().tasks().stream()
        .anyMatch(task -> task.data().has("csi_plugin"))) {
      return Turn.STORAGE;
    }
    return job.type().equals(Job.SYSTEM) ? Turn.SYSTEM : Turn.WORKLOAD;
  }

  private Job jobOf(AllocationRecord allocation) {
    return state.get(Table.JOB_VERSIONS, allocation.jobVersionKey()).orElseThrow().value().job();
  }
}
