package dev.davit.scheduler.plan;

import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.Deployment;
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

  /** Deletes a job's head, which alone makes it purged. The rest is swept up as it ends. */
  static void purge(Plan plan, JobKey job) {
    Deployments.cancel(plan, job, "The job was purged");
    plan.delete(Table.JOBS, job.toString());
    plan.delete(Table.SCALING, job.toString());
    sweep(plan, job, Long.MAX_VALUE);
  }

  /** Stops and deletes what belongs to versions below {@code firstKept}. */
  static void sweep(Plan plan, JobKey job, long firstKept) {
    if (firstKept == 0) {
      return;
    }
    State state = plan.state();
    Set<Long> inUse = new HashSet<>();
    for (Stored<AllocationRecord> stored : state.filedUnder(Table.ALLOCATIONS, job)) {
      AllocationRecord allocation = stored.value();
      if (allocation.jobVersion() >= firstKept) {
        continue;
      }
      // A node that comes back removes what has no record.
      if (!state.phaseOf(allocation.id()).isTerminal() && allocation.absence() == null) {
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
    for (Stored<Deployment> deployment : state.filedUnder(Table.DEPLOYMENTS, job)) {
      if (deployment.value().jobVersion() < firstKept && plan.admits(1)) {
        plan.delete(Table.DEPLOYMENTS, deployment.value().id());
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
