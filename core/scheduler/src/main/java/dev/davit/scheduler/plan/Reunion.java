package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.jobspec.DisconnectPolicy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Table;
import dev.davit.store.TaskStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Chooses between an allocation that has come back and the one that took its place. */
record Reunion(Plan plan, AllocationRecord original, AllocationRecord replacement) {
  static void settle(Plan plan, AllocationRecord original) {
    if (!plan.admits(2)) {
      return;
    }
    AllocationRecord reinstated = original.with(original.lineage().because(null).followedBy(""));
    if (original.lineage().nextId().isEmpty()) {
      plan.put(Table.ALLOCATIONS, reinstated);
      return;
    }
    if (plan.state().phaseOf(original).isTerminal()) {
      plan.put(Table.ALLOCATIONS, original);
      return;
    }
    Optional<AllocationRecord> beaten =
        lastSuccessor(plan, original).filter(it -> new Reunion(plan, original, it).keepsOriginal());
    if (beaten.isEmpty()) {
      plan.put(
          Table.ALLOCATIONS,
          original.makingWay(Cause.LOST_NODE, "it was replaced while its node was down"));
      return;
    }
    AllocationRecord last = beaten.get();
    AllocationRecord over =
        Slots.goesOn(plan.state(), last)
            ? last.stopped("the allocation that it replaced has come back")
            : last;
    plan.put(Table.ALLOCATIONS, over.with(over.lineage().followedBy(original.id())));
    plan.put(Table.ALLOCATIONS, reinstated);
  }

  /** The replacement may have been replaced in its turn. Empty if their line has been given up. */
  private static Optional<AllocationRecord> lastSuccessor(Plan plan, AllocationRecord original) {
    Set<String> seen = new HashSet<>();
    AllocationRecord last = original;
    while (last != null && !last.lineage().nextId().isEmpty() && seen.add(last.id())) {
      last = plan.find(Table.ALLOCATIONS, last.lineage().nextId()).orElse(null);
    }
    return Optional.ofNullable(last).filter(Slots::awaitsSuccessor);
  }

  private boolean keepsOriginal() {
    Job job = plan.versionOf(replacement).job();
    Group group = plan.groupOf(replacement);
    Phase phase = plan.state().phaseOf(replacement);
    boolean done =
        job.runsToCompletion() && phase == Phase.COMPLETE && replacement.desired() == Desired.RUN;
    // A remote task has passed to the replacement, and would be stopped with it.
    if (done
        || plan.hasRemoteTask(original)
        || Changes.replaceGroup(plan.versionOf(original).job(), job, group.name())) {
      return false;
    }
    if (!Slots.goesOn(plan.state(), replacement) || phase == Phase.UNKNOWN) {
      return true;
    }
    return switch (DisconnectPolicy.of(group).reconcile()) {
      case "keep_original" -> true;
      case "keep_replacement" -> false;
      case "longest_running" -> !runningSince(original).isAfter(runningSince(replacement));
      default ->
          Comparator.comparing(this::isRunning)
                  .thenComparingLong(it -> affinity(job, group, it))
                  .compare(original, replacement)
              >= 0;
    };
  }

  private boolean isRunning(AllocationRecord allocation) {
    return plan.state().phaseOf(allocation) == Phase.RUNNING;
  }

  private long affinity(Job job, Group group, AllocationRecord allocation) {
    return plan.find(Table.NODES, allocation.nodeId())
        .map(node -> new Preferences(job, group).affinityFor(node))
        .orElse(Long.MIN_VALUE);
  }

  /** When the last of its running tasks was started or restarted. */
  private Instant runningSince(AllocationRecord allocation) {
    return plan.find(Table.STATUSES, allocation.id()).stream()
        .flatMap(status -> status.tasks().values().stream())
        .filter(task -> task.phase() == TaskStatus.Phase.RUNNING)
        .map(task -> task.lastRestart() == null ? task.started() : task.lastRestart())
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder())
        .orElse(Instant.MAX);
  }
}
