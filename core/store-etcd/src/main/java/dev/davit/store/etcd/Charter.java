package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.Sealed;
import dev.davit.store.StoreException;
import java.util.List;
import java.util.Optional;

/**
 * Says that a cluster exists under a prefix. Each founding and each restore writes a different one.
 *
 * @param proof opens with the cluster's key, which itself is never in etcd
 */
record Charter(Sealed proof) {
  private static final int FORMAT = 1;
  private static final String CONTEXT = "cluster";

  static Optional<Charter> read(Etcd etcd, Layout layout) {
    return Requests.entries(etcd.call("kv/range", Requests.key(layout.charter()))).stream()
        .findFirst()
        .map(entry -> Codec.decode(entry.value(), Charter.class, FORMAT));
  }

  /** Makes the key if there is none. */
  static Charter of(KeyFile key) {
    return new Charter(key.seal(new byte[0], CONTEXT));
  }

  /** Leaves another's in place. */
  void writeIfFirst(Etcd etcd, Layout layout) {
    Data absent = Requests.lastWrittenAt(layout.charter(), 0);
    Data put = Requests.put(layout.charter(), Codec.encode(this, FORMAT), 0);
    etcd.call("kv/txn", Requests.transaction(List.of(absent), List.of(put), List.of()));
  }

  boolean opensWith(KeyFile key) {
    try {
      key.open(proof, CONTEXT);
      return true;
    } catch (StoreException _) {
      return false;
    }
  }
}
