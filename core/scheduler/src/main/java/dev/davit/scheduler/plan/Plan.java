package dev.davit.scheduler.plan;

import dev.davit.store.Evaluation;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.kv.KeyValueStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one transaction. If they are not all that the job needs, the state that they leave
 * is sound, and planning again gives the next ones.
 */
public final class Plan {
  /** Room is kept for the job's head, version and evaluation. */
  private static final int BUDGET = KeyValueStore.MAX_OPERATIONS - 3;

  private final List<Consumer<Transaction>> writes = new ArrayList<>();
  private boolean finished = true;
  private @Nullable Instant wakeAt;
  private @Nullable Evaluation evaluation;

  Plan() {}

  public void applyTo(Transaction transaction) {
    writes.forEach(write -> write.accept(transaction));
  }

  public boolean isEmpty() {
    return writes.isEmpty();
  }

  public boolean isFinished() {
    return finished;
  }

  /** When the job will need planning even if nothing changes. */
  public Optional<Instant> wakeAt() {
    return Optional.ofNullable(wakeAt);
  }

  /** The job's latest evaluation after these writes; empty if there is no such job. */
  public Optional<Evaluation> evaluation() {
    return Optional.ofNullable(evaluation);
  }

  void conclude(Evaluation outcome) {
    evaluation = outcome;
  }

  /** Asks for room for writes that belong together. After one refusal, all are refused. */
  boolean admits(int count) {
    finished &= writes.size() + count <= BUDGET;
    return finished;
  }

  <T> void put(Table<T> table, T record) {
    writes.add(transaction -> transaction.put(table, record));
  }

  void delete(Table<?> table, String key) {
    writes.add(transaction -> transaction.delete(table, key));
  }

  void wakeBy(Instant time) {
    if (wakeAt == null || time.isBefore(wakeAt)) {
      wakeAt = time;
    }
  }
}
