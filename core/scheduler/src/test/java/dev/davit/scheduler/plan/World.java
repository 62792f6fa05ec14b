package dev.davit.scheduler.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Job;
import dev.davit.config.Retention;
import dev.davit.scheduler.Samples;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.Health;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.internal.IndexedState;
import dev.davit.store.kv.KeyValueStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** A state, a clock and a stand-in for the nodes, with no thread or disk. */
final class World implements Transaction {
  Instant now = Instant.parse("2026-01-01T00:00:00Z");
  Instant upSince = now;
  Filters filters = Filters.NONE;

  /** Whether requests come to the agent that places. */
  boolean asksLeader = true;

  private final Random random = new Random(1);
  private IndexedState state = IndexedState.empty(1);
  private int writes;

  static World withOneNode() {
    World world = new World();
    world.put(Table.NODES, Samples.node("n1", "r1"));
    return world;
  }

  @Override
  public State state() {
    return state;
  }

  @Override
  public void require(Table<?> table, String key) {
    // Nobody else writes.
  }

  @Override
  public <T> void put(Table<T> table, T record) {
    String key = table.key().apply(record);
    long revision = state.revision() + 1;
    long created = state.get(table, key).map(Stored::createIndex).orElse(revision);
    state = state.at(revision).with(table, key, new Stored<>(record, created, revision));
    writes++;
  }

  @Override
  public void delete(Table<?> table, String key) {
    state = state.with(table, key, null);
    writes++;
  }

  Planner planner() {
    return new Planner(state, now, upSince, "europe", Retention.DEFAULT, random, filters);
  }

  Planner asked() {
    return asksLeader ? planner() : planner().withoutPlacing();
  }

  Plan apply(Plan plan) {
    plan.steps().forEach(this::apply);
    return plan;
  }

  void apply(Plan.Step step) {
    writes = 0;
    step.applyTo(this);
    // The turn and the fence take two more.
    assertThat(writes + 2).isLessThanOrEqualTo(KeyValueStore.MAX_OPERATIONS);
  }

  Plan settle(String id) {
    Plan plan = apply(planner().reconcile(Samples.key(id)));
    for (int rounds = 0; !plan.isFinished(); rounds++) {
      assertThat(rounds).isLessThan(100);
      plan = apply(planner().reconcile(Samples.key(id)));
    }
    return plan;
  }

  /** Plans for every job, and then for every node. */
  void settleAll() {
    state.all(Table.JOBS).forEach(head -> settle(head.value().key().id()));
    state.all(Table.NODES).forEach(node -> apply(planner().nodes().review(node.value().id())));
  }

  AllocationRecord current(AllocationRecord allocation) {
    return state.get(Table.ALLOCATIONS, allocation.id()).orElseThrow().value();
  }

  /** Starts what is pending, and plans for the job. */
  void start(String id) {
    live(id).stream()
        .filter(allocation -> state.phaseOf(allocation) == Phase.PENDING)
        .forEach(allocation -> report(allocation, Phase.RUNNING));
    settle(id);
  }

  Plan submit(Job job) {
    return asked()
        .jobs()
        .register(job, Map.of("g", Map.of("t", Set.of("logs"))), Scheduler.Submission.PLAIN);
  }

  void register(Job job) {
    apply(submit(job));
    settle(job.id());
  }

  void stop(String id) {
    apply(planner().jobs().stop(Samples.key(id)));
    settle(id);
  }

  void purge(String id) {
    apply(planner().jobs().purge(Samples.key(id)));
    settle(id);
  }

  void report(AllocationRecord allocation, Phase phase) {
    put(Table.STATUSES, Samples.status(allocation, phase, now));
  }

  /** Ends all that a job has, and plans for it. */
  Plan end(String id, Phase phase) {
    live(id).forEach(allocation -> report(allocation, phase));
    return settle(id);
  }

  /** Ends what was asked to stop, and plans for the job. */
  void obey(String id) {
    live(id, Desired.STOP).forEach(allocation -> report(allocation, Phase.COMPLETE));
    settle(id);
  }

  List<AllocationRecord> live(String id) {
    return state.filedUnder(Table.ALLOCATIONS, Samples.key(id)).stream()
        .map(Stored::value)
        .filter(allocation -> !state.phaseOf(allocation.id()).isTerminal())
        .sorted(Comparator.comparing(AllocationRecord::name))
        .toList();
  }

  List<AllocationRecord> live(String id, Desired desired) {
    return live(id).stream().filter(allocation -> allocation.desired() == desired).toList();
  }

  List<AllocationRecord> all(String id) {
    return state.allocationsOf(Samples.key(id)).stream().map(Stored::value).toList();
  }

  JobRecord head(String id) {
    return state.job(Samples.key(id)).orElseThrow().value();
  }

  List<String> reasons(String id) {
    return state.unplaced(Samples.key(id)).values().stream()
        .flatMap(unplaced -> unplaced.reasons().stream())
        .toList();
  }

  Plan ask(Function<Planner, Plan> request) {
    Plan plan = apply(request.apply(asked()));
    plan.subject().ifPresent(job -> settle(job.id()));
    return plan;
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  /** Gives a node's verdict on an allocation. */
  void judge(AllocationRecord allocation, Phase phase, boolean healthy) {
    Health health = new Health(allocation.rollout().deploymentId(), healthy, now);
    put(Table.STATUSES, Samples.status(allocation, phase, now).with(health));
  }

  /** Finds healthy all that has not been judged, and plans for the job. */
  void thrive(String id) {
    live(id, Desired.RUN).stream()
        .filter(allocation -> state.healthOf(allocation).isEmpty())
        .forEach(allocation -> judge(allocation, Phase.RUNNING, true));
    settle(id);
  }

  Deployment deployment(String id) {
    return state.deploymentsOf(Samples.key(id)).getLast().value();
  }

  JobVersion latest(String id) {
    return state.latestVersion(Samples.key(id)).orElseThrow().value();
  }

  /**
   * What is wanted and has not ended, each as its index and version: {@code 0v1}, or {@code 0v1c}
   * for a canary.
   */
  List<String> running(String id) {
    return live(id, Desired.RUN).stream()
        .map(one -> one.index() + "v" + one.jobVersion() + (one.rollout().canary() ? "c" : ""))
        .sorted()
        .toList();
  }

  List<String> nodes(String id) {
    return live(id, Desired.RUN).stream().map(AllocationRecord::nodeId).sorted().toList();
  }

  List<String> children(String id) {
    return state.childrenOf(Samples.key(id)).stream().map(head -> head.value().key().id()).toList();
  }
}
