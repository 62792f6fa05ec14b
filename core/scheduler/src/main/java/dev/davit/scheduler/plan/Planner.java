package dev.davit.scheduler.plan;

import dev.davit.config.Retention;
import dev.davit.scheduler.RejectedException;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Plans for one job at a time. It reads nothing but what it was given, and changes nothing.
 *
 * @param upSince when this scheduler began: no deadline counts the time before
 * @param random for ids and dynamic ports
 * @param mostSteps of a plan. With none, it has room only for a request's own records
 */
public record Planner(
    State state,
    Instant now,
    Instant upSince,
    String region,
    Retention retention,
    RandomGenerator random,
    Filters filters,
    int mostSteps) {
  public Planner(
      State state,
      Instant now,
      Instant upSince,
      String region,
      Retention retention,
      RandomGenerator random,
      Filters filters) {
    this(state, now, upSince, region, retention, random, filters, 1);
  }

  /** One that records a request, and leaves the allocations that follow from it to the leader. */
  public Planner withoutPlacing() {
    return inSteps(0);
  }

  public Planner inSteps(int most) {
    return new Planner(state, now, upSince, region, retention, random, filters, most);
  }

  /** Brings all that a job has in line with its latest version, and with the time. */
  public Plan reconcile(JobKey job) {
    Plan plan = settled(new Plan(this), job);
    // Only here, since the caller of a request expects to find its job afterwards.
    Garbage.collectJob(plan, job);
    return plan;
  }

  /** Like {@link #reconcile}, but waits for no garbage to age. */
  public Plan collectGarbage(JobKey job) {
    return new Planner(state, now, upSince, region, retention.expired(), random, filters)
        .reconcile(job);
  }

  public JobRequests jobs() {
    return new JobRequests(this);
  }

  public Launches launches() {
    return new Launches(this);
  }

  public DeploymentRequests deployments() {
    return new DeploymentRequests(this);
  }

  public NodeRequests nodes() {
    return new NodeRequests(this);
  }

  public Partitions partitions() {
    return new Partitions(this);
  }

  /** Adds to a plan all that follows from it for a job. */
  static Plan settled(Plan plan, JobKey job) {
    if (plan.state().job(job).isPresent()) {
      settle(plan, job);
      Garbage.collectHistory(plan, job);
    } else {
      Absences.review(plan, job);
      Leftovers.sweep(plan, job, Long.MAX_VALUE);
    }
    return plan.about(job);
  }

  /** Returns what the job's groups came to. */
  static Reconciliation settle(Plan plan, JobKey key) {
    Absences.review(plan, key);
    Leftovers.sweep(plan, key, plan.head(key).firstVersion());
    Deployments.review(plan, key);
    Reconciliation outcome = new Reconciliation(plan, key);
    outcome.run();
    if (plan.isFinished()) {
      new Evacuation(plan, key).run();
      Deployments.conclude(plan, key, outcome.desired());
    }
    plan.put(Table.JOBS, plan.head(key).with(outcome.status()));
    Evaluation evaluation = plan.state().latestEvaluation(key).orElseThrow().value();
    plan.put(Table.EVALUATIONS, evaluation.with(outcome.unplaced()));
    Launches.whenDue(plan, key);
    return outcome;
  }

  /** Finds a job for a request. A slash in the namespace would otherwise name another job. */
  JobRecord require(JobKey job) {
    return state
        .job(job)
        .map(Stored::value)
        .filter(head -> head.key().equals(job))
        .orElseThrow(() -> RejectedException.notFound("job", job.id()));
  }

  /** A random UUID, as Nomad's clients expect. */
  String newId() {
    long high = (random.nextLong() & ~0xf000L) | 0x4000L;
    long low = (random.nextLong() >>> 2) | Long.MIN_VALUE;
    return new UUID(high, low).toString();
  }
}
