package dev.davit.store.sqlite;

import dev.davit.store.LocalDatabase;
import dev.davit.store.Store.Subscription;
import dev.davit.store.kv.KeyValueStore;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A revisioned map in one SQLite file. No other process writes it, so it is its own watch. */
final class Database implements KeyValueStore, LocalDatabase {
  private final SqliteFile file;
  private final List<Consumer<Update>> listeners = new CopyOnWriteArrayList<>();

  Database(Path path) {
    file = SqliteFile.open(path);
  }

  @Override
  public synchronized OptionalLong commit(
      Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
    if (!file.read(() -> hold(guards))) {
      return OptionalLong.empty();
    }
    Update update = file.write(() -> apply(puts, deletes));
    listeners.forEach(listener -> listener.accept(update));
    return OptionalLong.of(update.revision());
  }

  @Override
  public synchronized Subscription watch(Consumer<Update> listener) {
    listener.accept(file.read(() -> new Update(revision(), true, entries(), Set.of())));
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public synchronized Map<String, byte[]> load() {
    Map<String, byte[]> values = new LinkedHashMap<>();
    file.read(this::entries).forEach(entry -> values.put(entry.key(), entry.value()));
    return values;
  }

  @Override
  public void write(Map<String, byte[]> puts, Set<String> deletes) {
    if (!puts.isEmpty() || !deletes.isEmpty()) {
      commit(Map.of(), puts, deletes);
    }
  }

  @Override
  public synchronized void close() {
    file.close();
  }

  private boolean hold(Map<String, Long> guards) throws SQLException {
    PreparedStatement select = file.statement("SELECT modified FROM entries WHERE key = ?");
    for (Map.Entry<String, Long> guard : guards.entrySet()) {
      select.setString(1, guard.getKey());
      if (SqliteFile.number(select) != guard.getValue()) {
        return false;
      }
    }
    return true;
  }

  private Update apply(Map<String, byte[]> puts, Set<String> deletes) throws SQLException {
    long revision =
        SqliteFile.number(file.statement("UPDATE revision SET last = last + 1 RETURNING last"));
    for (String key : deletes) {
      PreparedStatement delete = file.statement("DELETE FROM entries WHERE key = ?");
      delete.setString(1, key);
      delete.executeUpdate();
    }
    PreparedStatement upsert =
        file.statement(
            """
            INSERT INTO entries (key, created, modified, value) VALUES (?1, ?2, ?2, ?3)
            ON CONFLICT (key) DO UPDATE SET modified = ?2, value = ?3 RETURNING created
            """);
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<String, byte[]> put : puts.entrySet()) {
      upsert.setString(1, put.getKey());
      upsert.setLong(2, revision);
      upsert.setBytes(3, put.getValue());
      entries.add(new Entry(put.getKey(), put.getValue(), SqliteFile.number(upsert), revision));
    }
    return new Update(revision, false, entries, deletes);
  }

  private long revision() throws SQLException {
    return SqliteFile.number(file.statement("SELECT last FROM revision"));
  }

  private List<Entry> entries() throws SQLException {
    List<Entry> entries = new ArrayList<>();
    try (ResultSet rows =
        file.statement("SELECT key, value, created, modified FROM entries ORDER BY key")
            .executeQuery()) {
      while (rows.next()) {
        entries.add(
            new Entry(rows.getString(1), rows.getBytes(2), rows.getLong(3), rows.getLong(4)));
      }
    }
    return entries;
  }
}
