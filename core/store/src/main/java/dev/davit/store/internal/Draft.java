package dev.davit.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The writes that one body asked for, less those that would change nothing. */
final class Draft implements Transaction {
  private final State state;
  private final Map<String, Write> writes = new LinkedHashMap<>();

  private final Set<Row> required = new HashSet<>();

  Draft(State state) {
    this.state = state;
  }

  @Override
  public State state() {
    return state;
  }

  @Override
  public <T> void put(Table<T> table, T record) {
    Row row = new Row(table, table.key().apply(record));
    if (!UTF_8.newEncoder().canEncode(row.key())) {
      throw new IllegalArgumentException("a name is not valid Unicode: " + row.key());
    }
    if (state.get(table, row.key()).map(Stored::value).filter(record::equals).isPresent()) {
      writes.remove(row.path());
    } else {
      writes.put(row.path(), Write.put(row, (Record) record));
    }
  }

  @Override
  public void delete(Table<?> table, String key) {
    Row row = new Row(table, key);
    if (state.get(table, key).isEmpty()) {
      writes.remove(row.path());
    } else {
      writes.put(row.path(), Write.delete(row));
    }
  }

  @Override
  public void require(Table<?> table, String key) {
    required.add(new Row(table, key));
  }

  Set<Row> required() {
    return required;
  }

  /** By path. */
  Map<String, Write> writes() {
    return writes;
  }
}
