package dev.davit.store.internal;

import dev.davit.store.AllocationRecord;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeUsage;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** The state on persistent maps: a changed copy shares all but a few nodes with the original. */
public final class IndexedState implements State {
  private final long revision;
  private final long loaded;
  private final Map<String, Rows> tables;
  private final TreePMap<String, TreePMap<String, Stored<?>>> indexes;
  private final TreePMap<String, Usage> usage;

  private record Rows(TreePMap<String, Stored<?>> byKey, long revision) {}

  private IndexedState(
      long revision,
      long loaded,
      Map<String, Rows> tables,
      TreePMap<String, TreePMap<String, Stored<?>>> indexes,
      TreePMap<String, Usage> usage) {
    this.revision = revision;
    this.loaded = loaded;
    this.tables = tables;
    this.indexes = indexes;
    this.usage = usage;
  }

  public static IndexedState empty(long revision) {
    return new IndexedState(revision, revision, Map.of(), TreePMap.empty(), TreePMap.empty());
  }

  public IndexedState at(long later) {
    return new IndexedState(later, loaded, tables, indexes, usage);
  }

  /** A copy with one record set or, for null, deleted. */
  public IndexedState with(Table<?> table, String key, @Nullable Stored<?> record) {
    TreePMap<String, Stored<?>> rows = rows(table).byKey();
    Rows changed = new Rows(record == null ? rows.minus(key) : rows.plus(key, record), revision);
    // There are few tables, and they are read far more often than written.
    Map<String, Rows> all = new HashMap<>(tables);
    all.put(table.name(), changed);
    IndexedState next =
        new IndexedState(
            revision, loaded, all, reindexed(table, key, rows.get(key), record), usage);
    boolean holds = table.equals(Table.ALLOCATIONS) || table.equals(Table.STATUSES);
    return holds ? next.recounted(holder(key), next.holder(key)) : next;
  }

  @Override
  public <T> State supposing(Table<T> table, T record) {
    String key = table.key().apply(record);
    long next = revision + 1;
    long created = get(table, key).map(Stored::createIndex).orElse(next);
    return at(next).with(table, key, new Stored<>(record, created, next));
  }

  @Override
  public State supposingDeleted(Table<?> table, String key) {
    return with(table, key, null);
  }

  @Override
  public long revision() {
    return revision;
  }

  @Override
  public long revision(Table<?> table) {
    return rows(table).revision();
  }

  @Override
  public <T> Optional<Stored<T>> get(Table<T> table, String key) {
    return Optional.ofNullable(typed(table).get(key));
  }

  @Override
  public <T> List<Stored<T>> withPrefix(Table<T> table, String prefix) {
    List<Stored<T>> found = new ArrayList<>();
    for (Map.Entry<String, Stored<T>> row : typed(table).tailMap(prefix, true).entrySet()) {
      if (!row.getKey().startsWith(prefix)) {
        break;
      }
      found.add(row.getValue());
    }
    return Collections.unmodifiableList(found);
  }

  @Override
  public <T> List<Stored<T>> filedUnder(Table<T> table, JobKey job) {
    return indexed(jobIndex(table, job));
  }

  @Override
  public List<Stored<AllocationRecord>> allocationsOn(String nodeId) {
    return indexed(nodeIndex(nodeId));
  }

  @Override
  public NodeUsage usageOf(String nodeId) {
    return usage.getOrDefault(nodeId, Usage.NONE);
  }

  Set<String> keys(Table<?> table) {
    return rows(table).byKey().keySet();
  }

  private Rows rows(Table<?> table) {
    Rows rows = tables.get(table.name());
    return rows == null ? new Rows(TreePMap.empty(), loaded) : rows;
  }

  @SuppressWarnings("unchecked") // A table only ever gets records of its own type.
  private <T> TreePMap<String, Stored<T>> typed(Table<T> table) {
    return (TreePMap<String, Stored<T>>) (TreePMap<String, ?>) rows(table).byKey();
  }

  @SuppressWarnings("unchecked") // An index only ever gets records of one table.
  private <T> List<Stored<T>> indexed(String index) {
    Collection<?> records = indexes.getOrDefault(index, TreePMap.empty()).values();
    return Collections.unmodifiableList(new ArrayList<>((Collection<Stored<T>>) records));
  }

  private static List<String> indexesOf(Table<?> table, @Nullable Stored<?> record) {
    return switch (record == null ? null : record.value()) {
      case AllocationRecord allocation ->
          List.of(jobIndex(table, allocation.job()), nodeIndex(allocation.nodeId()));
      case Evaluation evaluation -> List.of(jobIndex(table, evaluation.job()));
      case Deployment deployment -> List.of(jobIndex(table, deployment.job()));
      case JobVersion version -> List.of(jobIndex(table, JobKey.of(version.job())));
      case null, default -> List.of();
    };
  }

  private static String jobIndex(Table<?> table, JobKey job) {
    return table.name() + "/" + job;
  }

  private static String nodeIndex(String nodeId) {
    return "on/" + nodeId;
  }

  /** An index holds the records themselves, so that reading it looks nothing up. */
  private TreePMap<String, TreePMap<String, Stored<?>>> reindexed(
      Table<?> table, String key, @Nullable Stored<?> before, @Nullable Stored<?> after) {
    TreePMap<String, TreePMap<String, Stored<?>>> changed = indexes;
    for (String index : indexesOf(table, before)) {
      TreePMap<String, Stored<?>> rest = changed.getOrDefault(index, TreePMap.empty()).minus(key);
      changed = rest.isEmpty() ? changed.minus(index) : changed.plus(index, rest);
    }
    for (String index : indexesOf(table, after)) {
      changed = changed.plus(index, changed.getOrDefault(index, TreePMap.empty()).plus(key, after));
    }
    return changed;
  }

  /** The allocation, if it holds resources: from its placement until it is reported ended. */
  private @Nullable AllocationRecord holder(String id) {
    Stored<AllocationRecord> allocation = typed(Table.ALLOCATIONS).get(id);
    return allocation == null || reportedPhaseOf(id).isTerminal() ? null : allocation.value();
  }

  private IndexedState recounted(
      @Nullable AllocationRecord before, @Nullable AllocationRecord after) {
    if (Objects.equals(before, after)) {
      return this;
    }
    TreePMap<String, Usage> changed = usage;
    if (before != null) {
      Usage less = changed.getOrDefault(before.nodeId(), Usage.NONE).minus(before);
      changed = changed.plus(before.nodeId(), after == null ? less.remembering(before) : less);
    }
    if (after != null) {
      Usage more = changed.getOrDefault(after.nodeId(), Usage.NONE).plus(after);
      changed = changed.plus(after.nodeId(), more);
    }
    return new IndexedState(revision, loaded, tables, indexes, changed);
  }
}
