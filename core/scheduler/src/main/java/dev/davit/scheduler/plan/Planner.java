package dev.davit.scheduler.plan;

import dev.davit.api.job.Job;
import dev.davit.store.Evaluation;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Plans for one job at a time. It reads nothing but what it was given, and changes nothing.
 *
 * @param random for ids and dynamic ports
 */
public record Planner(State state, Instant now, String region, RandomGenerator random) {

  /** Brings a job's allocations in line with what is stored of it. */
  public Plan reconcile(JobKey job) {
    return state
        .job(job)
        .map(
            head ->
                reconcile(
                    head.value(),
                    state.latestVersion(job).orElseThrow().value(),
                    state.latestEvaluation(job).orElseThrow().value()))
        .orElseGet(() -> sweep(job));
  }

  /** Makes a job the latest version, unless it is that already. */
  public Plan register(Job job, Map<String, Map<String, Set<String>>> neededHooks) {
    JobKey key = JobKey.of(job);
    boolean unchanged =
        state
            .latestVersion(key)
            .map(Stored::value)
            .filter(latest -> !latest.stopped() && latest.job().equals(job))
            .isPresent();
    return unchanged
        ? reconcile(key)
        : adopt(new JobVersion(job, nextVersion(key), now, false, neededHooks));
  }

  /** Adds a stopped version, unless the job is stopped or unknown. */
  public Plan stop(JobKey job) {
    return state
        .latestVersion(job)
        .map(Stored::value)
        .filter(latest -> !latest.stopped())
        .map(last -> adopt(new JobVersion(last.job(), nextVersion(job), now, true, Map.of())))
        .orElseGet(() -> reconcile(job));
  }

  /** Deletes a job's head, which alone makes it purged. The rest is swept up as it ends. */
  public Plan purge(JobKey job) {
    Plan plan = sweep(job);
    plan.delete(Table.JOBS, job.toString());
    return plan;
  }

  /** A random UUID, as Nomad's clients expect. */
  String newId() {
    long high = (random.nextLong() & ~0xf000L) | 0x4000L;
    long low = (random.nextLong() >>> 2) | Long.MIN_VALUE;
    return new UUID(high, low).toString();
  }

  private Plan sweep(JobKey job) {
    Plan plan = new Plan();
    Leftovers.sweep(state, job, Long.MAX_VALUE, plan);
    return plan;
  }

  private long nextVersion(JobKey job) {
    return state
            .job(job)
            .map(head -> head.value().version())
            .orElseGet(() -> Leftovers.lastVersion(state, job))
        + 1;
  }

  private Plan adopt(JobVersion version) {
    JobKey job = JobKey.of(version.job());
    long number = version.version();
    Trigger trigger = version.stopped() ? Trigger.JOB_DEREGISTER : Trigger.JOB_REGISTER;
    Evaluation evaluation = new Evaluation(newId(), job, number, trigger, now, Map.of());
    long first = state.job(job).map(head -> head.value().firstVersion()).orElse(number);
    JobRecord head = new JobRecord(job, first, number, evaluation.id(), JobRecord.Status.PENDING);
    Plan plan = reconcile(head, version, evaluation);
    plan.put(Table.JOB_VERSIONS, version);
    return plan;
  }

  private Plan reconcile(JobRecord head, JobVersion version, Evaluation evaluation) {
    Plan plan = new Plan();
    Leftovers.sweep(state, head.key(), head.firstVersion(), plan);
    Reconciliation outcome = new Reconciliation(this, head, version, plan);
    outcome.run();
    putIfChanged(plan, Table.JOBS, head.with(outcome.status()));
    Evaluation concluded = evaluation.with(outcome.unplaced());
    putIfChanged(plan, Table.EVALUATIONS, concluded);
    plan.conclude(concluded);
    return plan;
  }

  private <T> void putIfChanged(Plan plan, Table<T> table, T record) {
    String key = table.key().apply(record);
    if (state.get(table, key).map(Stored::value).filter(record::equals).isEmpty()) {
      plan.put(table, record);
    }
  }
}
