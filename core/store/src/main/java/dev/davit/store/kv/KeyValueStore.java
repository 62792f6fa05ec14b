package dev.davit.store.kv;

import dev.davit.store.Store.Subscription;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** A durable map in which every commit gets a higher revision than the last. */
public interface KeyValueStore {
  /**
   * Every implementation takes this many guards and this many writes in one commit. etcd takes 128,
   * of which its client needs one.
   */
  int MAX_OPERATIONS = 127;

  /** Every implementation takes this many bytes of keys and values in one commit. */
  int MAX_BYTES = 1 << 20;

  /**
   * Makes one or more writes, each to a different key, all or none, and returns once they are
   * durable.
   *
   * @param guards by key, the revision that must have been the last to write it; zero if it must be
   *     absent
   * @return the new revision; empty if a guard did not hold
   * @throws dev.davit.store.StoreException if the database is away or full
   */
  OptionalLong commit(Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes);

  /**
   * Gives the listener a snapshot before returning, and then each later commit, in order and one at
   * a time. A watch that has fallen too far behind gets a new snapshot instead. If the database is
   * away, the first snapshot comes once it is back.
   */
  Subscription watch(Consumer<Update> listener);

  /**
   * A revision that watches will reach, and that includes all that other agents have committed.
   *
   * @throws dev.davit.store.StoreException if the database is away
   */
  default long latest() {
    return 0;
  }

  /** Empty if the database is this agent's alone. */
  default Optional<Lease> lease() {
    return Optional.empty();
  }

  /** A value with the revisions that created its key and last wrote it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to copy.
  record Entry(String key, byte[] value, long created, long modified) {}

  /** One commit or, for a snapshot, all that there is. */
  record Update(long revision, boolean snapshot, List<Entry> puts, Set<String> deletes) {}
}
