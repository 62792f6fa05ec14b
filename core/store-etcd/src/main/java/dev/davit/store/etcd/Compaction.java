package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.config.EtcdConfig;
import dev.davit.store.Membership;
import dev.davit.store.Store;
import dev.davit.store.kv.KeyValueStore.Entry;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The leader's duty to drop etcd's history, which would otherwise grow until etcd is full. */
@Component(
    service = {},
    immediate = true)
public final class Compaction implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Compaction.class);
  private static final int COMPACTED_ALREADY = 11;

  private final Thread thread;

  @Activate
  public Compaction(@Reference Store store, @Reference ClusterStore database) {
    thread = Thread.ofVirtual().name("compaction").start(() -> run(store.membership(), database));
  }

  private static void run(Membership membership, ClusterStore database) {
    EtcdConfig config = database.config();
    try {
      while (config.compactionInterval().isPositive()) {
        Thread.sleep(config.compactionInterval());
        if (membership.leads()) {
          compact(database.etcd(), new Layout(config.prefix()));
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("etcd is no longer compacted");
    }
  }

  /**
   * Goes up to the mark that the last round left. A watch loses the deletions of the revision that
   * is compacted to, and a mark's revision has none.
   */
  static void compact(Etcd etcd, Layout layout) {
    try {
      List<Entry> last = Requests.entries(etcd.call("kv/range", Requests.key(layout.compaction())));
      etcd.call("kv/put", Requests.put(layout.compaction(), new byte[0], 0));
      for (Entry mark : last) {
        etcd.call("kv/compaction", Data.EMPTY.with("revision", Long.toString(mark.modified())));
      }
    } catch (EtcdException e) {
      if (!e.isAway() && e.code() != COMPACTED_ALREADY) {
        LOG.warn("Cannot compact etcd's history: {}", e.getMessage());
      }
    }
  }

  @Deactivate
  @Override
  public void close() {
    thread.interrupt();
  }
}
