package dev.davit.scheduler.run;

import dev.davit.scheduler.plan.Plan;
import dev.davit.scheduler.plan.Planner;
import dev.davit.store.JobKey;

/** Something that the scheduler attends to. */
sealed interface Topic {
  Plan plan(Planner planner);

  /** A job, with all that it has. */
  record OfJob(JobKey job) implements Topic {
    @Override
    public Plan plan(Planner planner) {
      return planner.reconcile(job);
    }

    @Override
    public String toString() {
      return "job " + job;
    }
  }

  /** A node's drain. */
  record OfNode(String nodeId) implements Topic {
    @Override
    public Plan plan(Planner planner) {
      return planner.nodes().review(nodeId);
    }

    @Override
    public String toString() {
      return "node " + nodeId;
    }
  }
}
