package dev.davit.store.internal;

import dev.davit.store.Change;
import dev.davit.store.State;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.kv.KeyValueStore.Entry;
import dev.davit.store.kv.KeyValueStore.Update;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a database's watch with a state in memory, and tells listeners what changed. */
final class Mirror {
  private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
  private volatile IndexedState state = IndexedState.empty(0);
  private volatile Map<String, Write> expected = Map.of();

  private record Keys(State state, Map<Table<?>, Set<String>> changed) implements Change {
    @Override
    public Set<String> keys(Table<?> table) {
      return Collections.unmodifiableSet(changed.getOrDefault(table, Set.of()));
    }
  }

  private record Everything(IndexedState state) implements Change {
    @Override
    public Set<String> keys(Table<?> table) {
      return state.keys(table);
    }
  }

  IndexedState state() {
    return state;
  }

  boolean isLoaded() {
    return state.revision() > 0;
  }

  /** Names this agent's own writes, by path, to save decoding them when they come back. */
  void expect(Map<String, Write> writes) {
    expected = writes;
  }

  synchronized void apply(Update update) {
    Map<Table<?>, Set<String>> changed = update.snapshot() ? everything() : new HashMap<>();
    IndexedState next =
        update.snapshot() ? IndexedState.empty(update.revision()) : state.at(update.revision());
    for (String path : update.deletes()) {
      Row row = Row.at(path);
      next = next.with(row.table(), row.key(), null);
      note(changed, row);
    }
    for (Entry entry : update.puts()) {
      Row row = Row.at(entry.key());
      Stored<?> stored = new Stored<>(record(row, entry), entry.created(), entry.modified());
      next = next.with(row.table(), row.key(), stored);
      note(changed, row);
    }
    state = next;
    Change change = new Keys(next, changed);
    for (Consumer<Change> listener : listeners) {
      tell(listener, change);
    }
    notifyAll();
  }

  synchronized Subscription watch(Consumer<Change> listener) {
    listeners.add(listener);
    if (isLoaded()) {
      tell(listener, new Everything(state));
    }
    return () -> listeners.remove(listener);
  }

  boolean isCallingListener() {
    return Thread.holdsLock(this);
  }

  synchronized void await(long revision) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (state.revision() < revision) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new StoreException(
            "the store has stopped reporting its changes; a write may or may not have been made",
            null);
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  private Object record(Row row, Entry entry) {
    Write own = expected.get(entry.key());
    return own != null && own.record() != null && Arrays.equals(own.bytes(), entry.value())
        ? own.record()
        : Write.decode(row, entry.value());
  }

  private Map<Table<?>, Set<String>> everything() {
    Map<Table<?>, Set<String>> keys = new HashMap<>();
    for (Table<?> table : Table.ALL) {
      keys.put(table, new LinkedHashSet<>(state.keys(table)));
    }
    return keys;
  }

  private static void note(Map<Table<?>, Set<String>> changed, Row row) {
    changed.computeIfAbsent(row.table(), _ -> new LinkedHashSet<>()).add(row.key());
  }

  private static void tell(Consumer<Change> listener, Change change) {
    try {
      listener.accept(change);
    } catch (RuntimeException e) {
      LOG.error("A watcher of the store failed", e);
    }
  }
}
