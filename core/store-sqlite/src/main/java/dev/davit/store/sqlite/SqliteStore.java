package dev.davit.store.sqlite;

import dev.davit.config.AgentConfig;
import dev.davit.store.ClusterMark;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.kv.KeyValueStore;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** A single agent's records, in {@code store.db} in its data directory. */
@Component(service = KeyValueStore.class, immediate = true)
public final class SqliteStore implements KeyValueStore, AutoCloseable {
  private final Database database;

  @Activate
  public SqliteStore(@Reference(target = "(!(store=etcd))") AgentConfig config) {
    this(config.dataDir());
  }

  public SqliteStore(Path dataDir) {
    if (ClusterMark.isIn(dataDir)) {
      throw new StoreException(
          "this node belongs to a cluster, but its configuration has no store block. To run it alone, which ends the cluster's tasks here, remove "
              + ClusterMark.file(dataDir),
          null);
    }
    database = new Database(dataDir.resolve("store.db"));
  }

  @Override
  public OptionalLong commit(
      Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
    return database.commit(guards, puts, deletes);
  }

  @Override
  public Subscription watch(Consumer<Update> listener) {
    return database.watch(listener);
  }

  @Deactivate
  @Override
  public void close() {
    database.close();
  }
}
