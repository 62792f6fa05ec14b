package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.store.ClusterMark;
import dev.davit.store.KeyFile;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Founds a cluster, or checks that this node may join it. A node ends the tasks that its store does
 * not know, so one that has known other records is refused.
 */
record Admission(Etcd etcd, Layout layout, Path dataDir, String nodeId) {
  /** Throws {@link StoreException}, saying what to do. */
  void enter() {
    // In this order, since a founder writes the charter before any record.
    boolean empty = count(Requests.range(layout.records(), layout.records())) == 0;
    Charter charter = Charter.read(etcd, layout).orElseGet(() -> found(empty));
    Path key = KeyFile.ofCluster(dataDir).path();
    if (Files.notExists(key)) {
      throw refusal(
          "this node lacks the cluster's key: copy cluster.key from another node's data folder to %s"
              .formatted(key));
    }
    if (!charter.opensWith(new KeyFile(key))) {
      throw refusal(
          "%s is not the key of the cluster under %s in etcd, whose id is %s: replace it with cluster.key from another node's data folder"
              .formatted(key, layout.prefix(), charter.proof().keyId()));
    }
    if (!ClusterMark.isIn(dataDir)) {
      if (count(Requests.key(layout.records() + Table.NODES.name() + "/" + nodeId)) == 0) {
        refuseOwnRecords();
      }
      ClusterMark.putIn(dataDir);
    }
  }

  private Charter found(boolean empty) {
    if (!empty) {
      throw refusal(
          "etcd holds only a part of a cluster under %s: let davit snapshot restore finish, or run it again"
              .formatted(layout.prefix()));
    }
    if (ClusterMark.isIn(dataDir)) {
      throw refusal(
          "this node belongs to a cluster, but etcd holds none under %s: check the endpoints and the prefix, or use davit snapshot restore. To start afresh, which ends the node's tasks, remove %s"
              .formatted(layout.prefix(), ClusterMark.file(dataDir)));
    }
    refuseOwnRecords();
    Charter.of(KeyFile.ofCluster(dataDir)).writeIfFirst(etcd, layout);
    return Charter.read(etcd, layout).orElseThrow();
  }

  private void refuseOwnRecords() {
    Path own = dataDir.resolve("store.db");
    if (Files.exists(own)) {
      throw refusal(
          "this node has records of its own, which etcd lacks: move them with davit snapshot save and restore. To forget them, which ends the node's tasks, remove %s*"
              .formatted(own));
    }
  }

  private long count(Data keys) {
    return Requests.number(etcd.call("kv/range", keys.with("count_only", true)), "count");
  }

  private static StoreException refusal(String reason) {
    return new StoreException(reason, null);
  }
}
