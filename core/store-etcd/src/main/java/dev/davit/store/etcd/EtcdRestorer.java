package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.config.AgentConfig;
import dev.davit.config.EtcdConfig;
import dev.davit.config.Restorer;
import dev.davit.store.KeyFile;
import dev.davit.store.Snapshot;
import dev.davit.store.StoreException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Component;

/**
 * Founds a cluster from a snapshot. No agent joins it until the charter is there, which comes last.
 */
@Component(
    property = Constants.SERVICE_RANKING + ":Integer=1") // Before SQLite's, which is always there.
public final class EtcdRestorer implements Restorer {
  @Override
  public int restore(Path file, AgentConfig config) {
    Snapshot snapshot = Snapshot.read(file);
    KeyFile key = KeyFile.ofCluster(config.dataDir());
    snapshot.requireKey(key);
    EtcdConfig settings = config.etcd().orElseThrow();
    Layout layout = new Layout(settings.prefix());
    Etcd etcd = new Etcd(settings);
    try (EtcdStore store = new EtcdStore(etcd, layout, _ -> {})) {
      // What is there without a charter is what a restore left that was cut short.
      Data clearing =
          Requests.transaction(
              List.of(Requests.lastWrittenAt(layout.charter(), 0)),
              List.of(),
              List.of(Requests.range(layout.records(), layout.records())));
      if (!etcd.call("kv/txn", clearing).flag("succeeded")) {
        throw taken(layout);
      }
      int count = snapshot.copyTo(store);
      Charter charter = Charter.of(key);
      charter.writeIfFirst(etcd, layout);
      if (!Charter.read(etcd, layout).equals(Optional.of(charter))) {
        throw taken(layout);
      }
      return count;
    }
  }

  private static StoreException taken(Layout layout) {
    return new StoreException(
        "etcd holds a cluster under %s, which a restore never overwrites: choose another prefix, or stop its agents and delete that one with etcdctl"
            .formatted(layout.prefix()),
        null);
  }
}
