package dev.davit.lifecycle.node;

import dev.davit.api.job.Group;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;

/** What an allocation's folder means to the one that replaces it. */
final class Inheritance {
  private Inheritance() {}

  /** The node with its predecessor's folder, if that has ended and the node is up; else empty. */
  static String source(AllocationRecord heir, State state) {
    return state
        .get(Table.ALLOCATIONS, heir.lineage().previousId())
        .map(Stored::value)
        .filter(previous -> state.reportedPhaseOf(previous.id()).isTerminal())
        .map(AllocationRecord::nodeId)
        .filter(node -> node.equals(heir.nodeId()) || state.isUp(node))
        .orElse("");
  }

  /** Whether an ended allocation's folder has to stay for a replacement, present or to come. */
  static boolean isAwaited(String allocationId, State state) {
    return state
        .get(Table.ALLOCATIONS, allocationId)
        .map(Stored::value)
        .filter(allocation -> isSticky(allocation, state) && hasHeir(allocation, state))
        .isPresent();
  }

  private static boolean hasHeir(AllocationRecord allocation, State state) {
    if (!allocation.lineage().nextId().isEmpty()) {
      return state.hasPendingSuccessor(allocation);
    }
    return allocation.lineage().makesWay()
        || (allocation.desired() == AllocationRecord.Desired.RUN
            && state.phaseOf(allocation) == AllocationStatus.Phase.FAILED);
  }

  /** A new version may be the first to ask for it. */
  private static boolean isSticky(AllocationRecord allocation, State state) {
    return state
        .latestVersion(allocation.job())
        .map(Stored::value)
        .filter(version -> !version.stopped())
        .flatMap(version -> version.job().group(allocation.group()))
        .filter(Group::hasStickyDisk)
        .isPresent();
  }
}
