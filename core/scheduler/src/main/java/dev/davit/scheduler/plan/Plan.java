package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.kv.KeyValueStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes, in steps of one transaction each, with the state that they would leave. The state after
 * any step is sound, and if the job needs more, planning again gives the next ones.
 */
public final class Plan {
  /** Room is kept for heads, versions, evaluations and deployments, which ask for none. */
  static final int BUDGET = KeyValueStore.MAX_OPERATIONS - 16;

  private final Planner planner;
  private final int budget;
  private final List<Step> fullSteps = new ArrayList<>();
  private final Map<JobKey, List<AllocationRecord>> allocations = new HashMap<>();
  private Step step = new Step();
  private State state;
  private boolean finished = true;
  private @Nullable Instant wakeAt;
  private @Nullable JobKey subject;

  private record Row(Table<?> table, String key) {}

  /** The writes of one transaction. */
  public static final class Step {
    private final Map<Row, Consumer<Transaction>> writes = new LinkedHashMap<>();

    private Step() {}

    public void applyTo(Transaction transaction) {
      writes.values().forEach(write -> write.accept(transaction));
    }
  }

  Plan(Planner planner) {
    this(planner, planner.mostSteps() > 0 ? BUDGET : 0);
  }

  Plan(Planner planner, int budget) {
    this.planner = planner;
    this.budget = budget;
    this.state = planner.state();
  }

  /** To be written in this order. None is empty. */
  public List<Step> steps() {
    return Stream.concat(fullSteps.stream(), Stream.of(step))
        .filter(one -> !one.writes.isEmpty())
        .toList();
  }

  public boolean isEmpty() {
    return steps().isEmpty();
  }

  public boolean isFinished() {
    return finished;
  }

  /** When the job will need planning even if nothing changes. */
  public Optional<Instant> wakeAt() {
    return Optional.ofNullable(wakeAt);
  }

  /** The job that it is about: for a launch, the child. */
  public Optional<JobKey> subject() {
    return Optional.ofNullable(subject);
  }

  /** That job's latest evaluation after these writes; empty if there is no such job. */
  public Optional<Evaluation> evaluation() {
    return subject().flatMap(state::latestEvaluation).map(Stored::value);
  }

  Plan about(JobKey job) {
    subject = job;
    return this;
  }

  Planner planner() {
    return planner;
  }

  Instant now() {
    return planner.now();
  }

  /** The state after the writes so far. */
  State state() {
    return state;
  }

  <T> Optional<T> find(Table<T> table, String key) {
    return state.get(table, key).map(Stored::value);
  }

  JobRecord head(JobKey job) {
    return state.job(job).orElseThrow().value();
  }

  JobVersion latest(JobKey job) {
    return state.latestVersion(job).orElseThrow().value();
  }

  /**
   * A job's allocations in key order, with those of a purged job of its name. A plan reads them
   * many times, and a large job is planned many times.
   */
  List<AllocationRecord> allocations(JobKey job) {
    return allocations.computeIfAbsent(
        job, _ -> state.filedUnder(Table.ALLOCATIONS, job).stream().map(Stored::value).toList());
  }

  JobVersion versionOf(AllocationRecord allocation) {
    return find(Table.JOB_VERSIONS, allocation.jobVersionKey()).orElseThrow();
  }

  Group groupOf(AllocationRecord allocation) {
    return versionOf(allocation).job().group(allocation.group()).orElseThrow();
  }

  /** When an allocation ended, or was last heard of. */
  Instant endOf(AllocationRecord allocation) {
    Instant reported =
        find(Table.STATUSES, allocation.id())
            .map(AllocationStatus::modified)
            .orElse(allocation.created());
    AllocationRecord.Absence absence = allocation.absence();
    return absence != null && absence.since().isAfter(reported) ? absence.since() : reported;
  }

  boolean hasRemoteTask(AllocationRecord allocation) {
    List<Task> tasks = groupOf(allocation).tasks();
    return find(Table.NODES, allocation.nodeId())
        .filter(node -> tasks.stream().anyMatch(task -> node.isRemote(task.driver())))
        .isPresent();
  }

  /**
   * Asks for room for writes that belong together. A step may end here, so the writes so far must
   * be sound without those that follow. After one refusal, all are refused.
   */
  boolean admits(int count) {
    if (finished && step.writes.size() + count > budget) {
      finished = fullSteps.size() + 1 < planner.mostSteps();
      if (finished) {
        fullSteps.add(step);
        step = new Step();
      }
    }
    return finished;
  }

  <T> void put(Table<T> table, T record) {
    String key = table.key().apply(record);
    if (find(table, key).filter(record::equals).isEmpty()) {
      become(state.supposing(table, record), table);
      step.writes.put(new Row(table, key), transaction -> transaction.put(table, record));
    }
  }

  /** Leaves the write to a later plan if this one is full. */
  <T> void putIfRoom(Table<T> table, T record) {
    if (find(table, table.key().apply(record)).filter(record::equals).isEmpty() && admits(1)) {
      put(table, record);
    }
  }

  void delete(Table<?> table, String key) {
    if (state.get(table, key).isPresent()) {
      become(state.supposingDeleted(table, key), table);
      step.writes.put(new Row(table, key), transaction -> transaction.delete(table, key));
    }
  }

  private void become(State next, Table<?> changed) {
    state = next;
    if (changed.equals(Table.ALLOCATIONS)) {
      allocations.clear();
    }
  }

  void wakeBy(Instant time) {
    if (wakeAt == null || time.isBefore(wakeAt)) {
      wakeAt = time;
    }
  }
}
