package dev.davit.store.internal;

import dev.davit.store.Stored;
import dev.davit.store.kv.KeyValueStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Drafts that will share one commit, each made on top of those before it. */
final class Batch {
  private final IndexedState base;
  private final Map<String, Write> writes = new LinkedHashMap<>();
  private final List<Write> unapplied = new ArrayList<>();
  private final Set<Row> guarded = new HashSet<>();
  private IndexedState ahead;
  private long bytes;

  Batch(IndexedState base) {
    this.base = base;
    this.ahead = base;
  }

  /** A draft on the state as it will be if this batch is committed. */
  Draft draft() {
    long revision = base.revision() + 1;
    for (Write write : unapplied) {
      Row row = write.row();
      long created = base.get(row.table(), row.key()).map(Stored::createIndex).orElse(revision);
      Record record = write.record();
      Stored<?> stored = record == null ? null : new Stored<>(record, created, revision);
      ahead = ahead.at(revision).with(row.table(), row.key(), stored);
    }
    unapplied.clear();
    return new Draft(ahead);
  }

  /** Takes a draft's writes, unless others are waiting and together they would be too large. */
  boolean add(Draft draft) {
    long more = 0;
    for (Write write : draft.writes().values()) {
      more += write.bytes().length + 3L * write.row().path().length();
    }
    Set<Row> rows = new HashSet<>(draft.required());
    draft.writes().values().forEach(write -> rows.add(write.row()));
    rows.removeAll(guarded);
    boolean fits =
        guarded.size() + rows.size() <= KeyValueStore.MAX_OPERATIONS
            && bytes + more <= KeyValueStore.MAX_BYTES;
    if (!fits && !guarded.isEmpty()) {
      return false;
    }
    bytes += more;
    guarded.addAll(rows);
    writes.putAll(draft.writes());
    unapplied.addAll(draft.writes().values());
    return true;
  }

  long baseRevision() {
    return base.revision();
  }

  /** By path. */
  Map<String, Write> writes() {
    return writes;
  }

  boolean isEmpty() {
    return writes.values().stream()
        .noneMatch(write -> write.record() != null || seen(write.row()) != 0);
  }

  /** The revision that holds the writes; empty if someone else changed one of their records. */
  OptionalLong commitTo(KeyValueStore database) {
    Map<String, Long> guards = new HashMap<>();
    Map<String, byte[]> puts = new LinkedHashMap<>();
    Set<String> deletes = new HashSet<>();
    guarded.forEach(row -> guards.put(row.path(), seen(row)));
    writes.forEach(
        (path, write) -> {
          if (write.record() != null) {
            puts.put(path, write.bytes());
          } else if (seen(write.row()) != 0) {
            deletes.add(path);
          }
        });
    return database.commit(guards, puts, deletes);
  }

  private long seen(Row row) {
    return base.get(row.table(), row.key()).map(Stored::modifyIndex).orElse(0L);
  }
}
