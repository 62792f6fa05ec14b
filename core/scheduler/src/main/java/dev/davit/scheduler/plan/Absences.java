package dev.davit.scheduler.plan;

import dev.davit.jobspec.DisconnectPolicy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Absence;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.JobKey;
import dev.davit.store.NodeState;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Objects;

/** Follows a job's allocations as their nodes go down and come back. */
final class Absences {
  private Absences() {}

  static void review(Plan plan, JobKey job) {
    for (AllocationRecord allocation : plan.allocations(job)) {
      NodeState node = plan.state().stateOf(allocation.nodeId());
      if (allocation.absence() != null || node.isDown()) {
        // A reunion changes two, so the list may be out of date.
        review(plan, plan.find(Table.ALLOCATIONS, allocation.id()).orElseThrow(), node);
      }
    }
  }

  private static void review(Plan plan, AllocationRecord allocation, NodeState node) {
    Absence absence = allocation.absence();
    boolean ended = plan.state().reportedPhaseOf(allocation.id()).isTerminal();
    if (absence == null) {
      if (!ended) {
        begin(plan, allocation, Objects.requireNonNullElse(node.since(), plan.now()));
      }
    } else if (absence.lost()) {
      return;
    } else if (ended || (!node.isDown() && hasAnswered(plan, allocation, absence))) {
      Reunion.settle(plan, allocation.withAbsence(null));
    } else if (node.isDown()) {
      await(plan, allocation, absence.since());
    }
  }

  /** What it reported before its node went down says nothing of how it is now. */
  private static boolean hasAnswered(Plan plan, AllocationRecord allocation, Absence absence) {
    return plan.find(Table.STATUSES, allocation.id())
        .filter(status -> absence.since().equals(status.seenAbsence()))
        .isPresent();
  }

  private static void begin(Plan plan, AllocationRecord allocation, Instant since) {
    if (allocation.desired() == Desired.STOP) {
      plan.putIfRoom(Table.ALLOCATIONS, allocation.withAbsence(new Absence(since, true)));
      return;
    }
    AllocationRecord unknown = allocation.withAbsence(new Absence(since, false));
    boolean replaced =
        DisconnectPolicy.of(plan.groupOf(allocation)).replaces()
            && !plan.versionOf(allocation).job().runsOnEveryNode();
    await(
        plan, replaced ? unknown.with(unknown.lineage().because(Cause.LOST_NODE)) : unknown, since);
  }

  /** Keeps it as unknown for as long as its job says, and then gives it up. */
  private static void await(Plan plan, AllocationRecord unknown, Instant since) {
    DisconnectPolicy policy = DisconnectPolicy.of(plan.groupOf(unknown));
    Instant end = since.plus(policy.lostAfter());
    if (!policy.replaces()) {
      plan.putIfRoom(Table.ALLOCATIONS, unknown);
    } else if (policy.lostAfter().isPositive() && end.isAfter(plan.now())) {
      plan.putIfRoom(Table.ALLOCATIONS, unknown);
      plan.wakeBy(end);
    } else {
      plan.putIfRoom(Table.ALLOCATIONS, unknown.makingWay(Cause.LOST_NODE, "its node went down"));
    }
  }
}
