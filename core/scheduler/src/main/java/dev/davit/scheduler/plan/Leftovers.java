package dev.davit.scheduler.plan;

import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.HashSet;
import java.util.Set;

/**
 * What a purged job leaves. An allocation stays until it has ended, so that its ports and resources
 * stay held. Versions go last, so that a new job of the same name can number its own above them.
 */
final class Leftovers {
  private Leftovers() {}

  /** The highest version under a job's name; -1 if there is none. */
  static long lastVersion(State state, JobKey job) {
    long last = -1;
    for (Stored<JobVersion> version : state.filedUnder(Table.JOB_VERSIONS, job)) {
      last = Math.max(last, version.value().version());
    }
    return last;
  }

  /** Stops and deletes what belongs to versions below {@code firstKept}. */
  static void sweep(State state, JobKey job, long firstKept, Plan plan) {
    if (firstKept == 0) {
      return;
    }
    Set<Long> inUse = new HashSet<>();
    for (Stored<AllocationRecord> stored : state.filedUnder(Table.ALLOCATIONS, job)) {
      AllocationRecord allocation = stored.value();
      if (allocation.jobVersion() >= firstKept) {
        continue;
      }
      if (!state.phaseOf(allocation.id()).isTerminal()) {
        inUse.add(allocation.jobVersion());
        if (allocation.desired() == Desired.RUN && plan.admits(1)) {
          plan.put(Table.ALLOCATIONS, allocation.stopped("its job was purged"));
        }
      } else if (plan.admits(2)) {
        plan.delete(Table.ALLOCATIONS, allocation.id());
        plan.delete(Table.STATUSES, allocation.id());
      }
    }
    for (Stored<Evaluation> evaluation : state.filedUnder(Table.EVALUATIONS, job)) {
      if (evaluation.value().jobVersion() < firstKept && plan.admits(1)) {
        plan.delete(Table.EVALUATIONS, evaluation.value().id());
      }
    }
    for (Stored<JobVersion> version : state.filedUnder(Table.JOB_VERSIONS, job)) {
      long number = version.value().version();
      if (number < firstKept && !inUse.contains(number) && plan.admits(1)) {
        plan.delete(Table.JOB_VERSIONS, version.value().key());
      }
    }
  }
}
