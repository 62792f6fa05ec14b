package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.config.Retention;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes what a job no longer needs, once it is old or there is too much of it. */
final class Garbage {
  /** Of a job's spent evaluations, of its deployments and of its allocations. */
  private static final int MOST_KEPT = 250;

  private final Plan plan;
  private final JobRecord head;
  private final JobVersion latest;
  private final Retention retention;
  private final Duration history;

  private Garbage(Plan plan, JobKey job) {
    this.plan = plan;
    this.head = plan.head(job);
    this.latest = plan.latest(job);
    this.retention = plan.planner().retention();
    this.history =
        latest.job().runsToCompletion() ? retention.batchEvaluation() : retention.evaluation();
  }

  static void collectJob(Plan plan, JobKey job) {
    if (plan.isFinished()
        && plan.state().job(job).isPresent()
        && new Garbage(plan, job).isJobSpent()) {
      Leftovers.purge(plan, job);
    }
  }

  static void collectHistory(Plan plan, JobKey job) {
    if (!plan.isFinished()) {
      return;
    }
    Garbage garbage = new Garbage(plan, job);
    garbage.allocations();
    List<AllocationRecord> remaining = values(plan.state().allocationsOf(job)).toList();
    garbage.evaluations(remaining);
    garbage.deployments(remaining);
    garbage.versions(remaining);
  }

  private boolean isJobSpent() {
    if (head.status() != JobRecord.Status.DEAD
        || !(latest.stopped() || latest.job().runsToCompletion())) {
      return false;
    }
    Instant lastActive =
        values(plan.state().allocationsOf(head.key()))
            .map(plan::endOf)
            .reduce(latest.submitted(), (one, other) -> one.isAfter(other) ? one : other);
    return isOver(lastActive, retention.job());
  }

  private void allocations() {
    Map<String, Integer> counts = new HashMap<>();
    latest
        .job()
        .groups()
        .forEach(group -> counts.put(group.name(), latest.stopped() ? 0 : group.count()));
    Optional<String> deploying = Deployments.active(plan, head.key()).map(Deployment::id);
    // Without its last allocation, a slot would seem never to have run.
    Stream<AllocationRecord> spent =
        values(plan.state().allocationsOf(head.key()))
            .filter(allocation -> plan.state().phaseOf(allocation).isTerminal())
            .filter(
                allocation ->
                    !Slots.awaitsSuccessor(allocation)
                        || allocation.index() >= counts.getOrDefault(allocation.group(), 0)
                        || isSpentCanary(allocation)
                        || hasLeftWithItsNode(allocation))
            .filter(
                allocation -> !deploying.equals(Optional.of(allocation.rollout().deploymentId())));
    for (AllocationRecord allocation : due(spent, plan::endOf, history)) {
      if (isHandingOver(allocation)) {
        plan.wakeBy(plan.now().plus(retention.interval()).plusSeconds(1));
      } else if (plan.admits(2)) {
        plan.delete(Table.ALLOCATIONS, allocation.id());
        plan.delete(Table.STATUSES, allocation.id());
      }
    }
  }

  private boolean isSpentCanary(AllocationRecord allocation) {
    return allocation.rollout().canary() && allocation.jobVersion() != head.version();
  }

  /** Whether its successor has yet to take over its data, or what it ran elsewhere. */
  private boolean isHandingOver(AllocationRecord allocation) {
    Cause cause = allocation.lineage().cause();
    return plan.state().hasPendingSuccessor(allocation)
        && (cause == Cause.DRAIN
            || cause == Cause.LOST_NODE
            || latest.job().group(allocation.group()).filter(Group::hasStickyDisk).isPresent());
  }

  /** A system job's slot may never come back. */
  private boolean hasLeftWithItsNode(AllocationRecord allocation) {
    return latest.job().type().equals(Job.SYSTEM)
        && (!plan.state().stateOf(allocation.nodeId()).takesAllocations()
            || plan.find(Table.NODES, allocation.nodeId()).isEmpty());
  }

  private void evaluations(List<AllocationRecord> allocations) {
    Set<String> used =
        allocations.stream().map(AllocationRecord::evaluationId).collect(Collectors.toSet());
    Stream<Evaluation> spent =
        values(plan.state().evaluationsOf(head.key()))
            .filter(one -> !one.id().equals(head.evaluationId()) && !used.contains(one.id()));
    due(spent, Evaluation::created, history).forEach(one -> delete(Table.EVALUATIONS, one.id()));
  }

  private void deployments(List<AllocationRecord> allocations) {
    Set<String> used =
        allocations.stream()
            .filter(allocation -> !plan.state().phaseOf(allocation).isTerminal())
            .map(allocation -> allocation.rollout().deploymentId())
            .collect(Collectors.toSet());
    Stream<Deployment> spent =
        values(plan.state().deploymentsOf(head.key()))
            .filter(one -> !one.id().equals(head.deploymentId()) && !used.contains(one.id()));
    due(spent, Deployment::modified, retention.deployment())
        .forEach(one -> delete(Table.DEPLOYMENTS, one.id()));
  }

  private void versions(List<AllocationRecord> allocations) {
    Set<Long> used =
        allocations.stream()
            .map(AllocationRecord::jobVersion)
            .collect(Collectors.toCollection(HashSet::new));
    Deployments.latestStable(plan.state(), head.key())
        .ifPresent(stable -> used.add(stable.version()));
    values(plan.state().versionsOf(head.key()))
        .filter(
            one ->
                one.version() <= head.version() - retention.versions()
                    && !used.contains(one.version()))
        .forEach(one -> delete(Table.JOB_VERSIONS, one.key()));
  }

  /** Of some records, oldest first, those that are too many or too old. */
  private <T> List<T> due(Stream<T> records, Function<T, Instant> since, Duration kept) {
    List<T> all = records.toList();
    List<T> due = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (i < all.size() - MOST_KEPT || isOver(since.apply(all.get(i)), kept)) {
        due.add(all.get(i));
      }
    }
    return due;
  }

  /** If it is not, the plan wakes at the first whole interval after it will be. */
  private boolean isOver(Instant since, Duration kept) {
    Instant end = since.plus(kept);
    if (kept.isZero() || !end.isAfter(plan.now())) {
      return true;
    }
    long interval = Math.max(1, retention.interval().toMillis());
    plan.wakeBy(Instant.ofEpochMilli((end.toEpochMilli() / interval + 1) * interval));
    return false;
  }

  private void delete(Table<?> table, String key) {
    if (plan.admits(1)) {
      plan.delete(table, key);
    }
  }

  private static <T> Stream<T> values(List<Stored<T>> records) {
    return records.stream().map(Stored::value);
  }
}
