package dev.davit.lifecycle.node;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.PluginRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One plugin's view of the store: its own keys, with values that are sealed on the way in. */
record PluginRecords(Supplier<Optional<Store>> stores, KeyFile key, RunningPlugin plugin)
    implements Records {
  private record Opened(String key, Data value, long createIndex, long modifyIndex)
      implements Entry {}

  @Override
  public Optional<Entry> get(String name) throws PluginException {
    Optional<Stored<PluginRecord>> found = state().get(Table.PLUGIN_RECORDS, full(name));
    return found.isPresent() ? Optional.of(open(found.get())) : Optional.empty();
  }

  @Override
  public List<Entry> withPrefix(String prefix) throws PluginException {
    List<Entry> entries = new ArrayList<>();
    for (Stored<PluginRecord> stored : state().withPrefix(Table.PLUGIN_RECORDS, full(prefix))) {
      entries.add(open(stored));
    }
    return Collections.unmodifiableList(entries);
  }

  @Override
  public boolean commit(Changes changes) throws PluginException {
    Store store = store();
    try {
      // A new key in the place of a lost one would leave records under two.
      store.state().all(Table.PLUGIN_RECORDS).stream()
          .limit(1)
          .forEach(any -> key.requireKeyOf(any.value().value()));
      Map<String, Optional<PluginRecord>> writes = new HashMap<>();
      changes
          .writes()
          .forEach((name, value) -> writes.put(full(name), value.map(data -> seal(name, data))));
      return store.write(transaction -> write(transaction, changes.expectations(), writes));
    } catch (StoreException failure) {
      throw PluginException.recoverable(String.valueOf(failure.getMessage()));
    }
  }

  private boolean write(
      Transaction transaction,
      Map<String, Long> expectations,
      Map<String, Optional<PluginRecord>> writes) {
    for (Map.Entry<String, Long> expected : expectations.entrySet()) {
      Optional<Stored<PluginRecord>> found =
          transaction.state().get(Table.PLUGIN_RECORDS, full(expected.getKey()));
      if (!found.map(Stored::modifyIndex).orElse(0L).equals(expected.getValue())) {
        return false;
      }
    }
    expectations.keySet().forEach(name -> transaction.require(Table.PLUGIN_RECORDS, full(name)));
    writes.forEach(
        (name, record) ->
            record.ifPresentOrElse(
                present -> transaction.put(Table.PLUGIN_RECORDS, present),
                () -> transaction.delete(Table.PLUGIN_RECORDS, name)));
    return true;
  }

  @Override
  public long revision() throws PluginException {
    return state().revision(Table.PLUGIN_RECORDS);
  }

  @Override
  public long awaitBeyond(long seen, Duration longest)
      throws PluginException, InterruptedException {
    StoreWaits.until(store(), state -> state.revision(Table.PLUGIN_RECORDS) > seen, longest);
    return revision();
  }

  private PluginRecord seal(String name, Data value) {
    return new PluginRecord(
        full(name), plugin.offer().stateFormat(), key.seal(Codec.encode(value), full(name)));
  }

  /** On the plugin's own thread, so its migration needs no guard. */
  private Entry open(Stored<PluginRecord> stored) throws PluginException {
    PluginRecord record = stored.value();
    String name = record.key().substring(full("").length());
    try {
      Data value = Codec.decode(key.open(record.value(), record.key()), Data.class);
      Data migrated = plugin.read(new Saved(record.stateFormat(), value)).data();
      return new Opened(name, migrated, stored.createIndex(), stored.modifyIndex());
    } catch (Exception failure) {
      throw PluginException.fatal("cannot read the record " + name + ": " + failure.getMessage());
    }
  }

  private String full(String name) {
    return plugin.name() + "/" + name;
  }

  private State state() throws PluginException {
    try {
      return store().state();
    } catch (StoreException failure) {
      throw PluginException.recoverable(String.valueOf(failure.getMessage()));
    }
  }

  private Store store() throws PluginException {
    return stores.get().orElseThrow(() -> PluginException.recoverable("the store is away"));
  }
}
