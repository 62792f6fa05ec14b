package dev.davit.scheduler.plan;

import dev.davit.api.job.Job;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives a job a new version or a new evaluation. What follows from it is planned afterwards. */
final class Versions {
  private Versions() {}

  /** Makes a job the latest version, unless it is that already. */
  static void adopt(
      Plan plan,
      Job job,
      boolean stopped,
      Map<String, Map<String, Set<String>>> neededHooks,
      Trigger trigger) {
    JobKey key = JobKey.of(job);
    Optional<JobRecord> before = plan.state().job(key).map(Stored::value);
    if (before.isPresent()
        && plan.latest(key).stopped() == stopped
        && plan.latest(key).job().equals(job)) {
      return;
    }
    long number =
        before.map(JobRecord::version).orElseGet(() -> Leftovers.lastVersion(plan.state(), key))
            + 1;
    JobVersion version = new JobVersion(job, number, plan.now(), stopped, false, neededHooks);
    Deployments.cancel(plan, key, stopped ? "The job was stopped" : "The job has a newer version");
    plan.put(Table.JOB_VERSIONS, version);
    long first = before.map(JobRecord::firstVersion).orElse(number);
    plan.put(Table.JOBS, new JobRecord(key, first, number, "", "", JobRecord.Status.PENDING, null));
    String deploymentId = Deployments.begin(plan, key);
    plan.put(
        Table.JOBS,
        new JobRecord(key, first, number, "", deploymentId, JobRecord.Status.PENDING, null));
    evaluate(plan, key, trigger);
  }

  static void evaluate(Plan plan, JobKey job, Trigger trigger) {
    JobRecord head = plan.head(job);
    String deploymentId = Deployments.active(plan, job).map(Deployment::id).orElse("");
    Evaluation evaluation =
        new Evaluation(
            plan.planner().newId(),
            job,
            head.version(),
            trigger,
            deploymentId,
            plan.now(),
            Map.of());
    plan.put(Table.EVALUATIONS, evaluation);
    plan.put(Table.JOBS, head.evaluatedBy(evaluation.id()));
  }
}
