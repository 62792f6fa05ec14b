package dev.davit.hook.identity;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The cluster's signing keys, oldest first. They are one record, so nodes agree on which signs. */
final class Keyring {
  private static final String RECORD = "keys";

  private record Snapshot(long revision, long index, List<SigningKey> keys) {}

  private final Records records;
  private final InstantSource clock;
  private volatile Snapshot cached = new Snapshot(-1, 0, List.of());

  Keyring(Records records, InstantSource clock) {
    this.records = records;
    this.clock = clock;
  }

  /** Never empty: the first call on a cluster makes a key. */
  List<SigningKey> all() throws PluginException {
    List<SigningKey> keys = read().keys();
    return keys.isEmpty() ? makeFirst() : keys;
  }

  /** One at a time, since a key takes long to make and many tasks may start at once. */
  private synchronized List<SigningKey> makeFirst() throws PluginException {
    Snapshot seen = read();
    while (seen.keys().isEmpty()) {
      Instant now = clock.instant();
      replace(seen, List.of(SigningKey.generate(now, now)));
      seen = read();
    }
    return seen.keys();
  }

  SigningKey active() throws PluginException {
    return activeAmong(all());
  }

  /** The last whose time has come, or the first if this node's clock is behind them all. */
  SigningKey activeAmong(List<SigningKey> keys) {
    return keys.stream()
        .filter(key -> !isWaiting(key))
        .reduce(keys.getFirst(), (_, later) -> later);
  }

  boolean isWaiting(SigningKey key) {
    return key.signsFrom().isAfter(clock.instant());
  }

  boolean has(String id) throws PluginException {
    return read().keys().stream().anyMatch(key -> key.id().equals(id));
  }

  /** Adds a key. The others stay, so that what they signed can still be checked. */
  SigningKey rotate(Instant signsFrom) throws PluginException {
    Instant now = clock.instant();
    if (signsFrom.isAfter(now)) {
      var _ = all(); // Some key has to sign until then.
    }
    SigningKey key = SigningKey.generate(now, signsFrom.isAfter(now) ? signsFrom : now);
    Snapshot seen;
    do {
      seen = read();
    } while (!replace(seen, Stream.concat(seen.keys().stream(), Stream.of(key)).toList()));
    return key;
  }

  /** False if that is the active key, which stays. */
  boolean remove(String id) throws PluginException {
    Snapshot seen;
    do {
      seen = read();
      if (!seen.keys().isEmpty() && activeAmong(seen.keys()).id().equals(id)) {
        return false;
      }
    } while (!replace(seen, seen.keys().stream().filter(key -> !key.id().equals(id)).toList()));
    return true;
  }

  long revision() throws PluginException {
    return records.revision();
  }

  /** May also return when nothing has changed. */
  void awaitChange(long seen, Duration longest) throws PluginException, InterruptedException {
    if (longest.isPositive()) {
      records.awaitBeyond(seen, longest);
    }
  }

  private boolean replace(Snapshot seen, List<SigningKey> keys) throws PluginException {
    Data value = Data.EMPTY.with("keys", keys.stream().map(SigningKey::toStored).toList());
    return records.commit(Changes.NONE.expect(RECORD, seen.index()).put(RECORD, value));
  }

  private Snapshot read() throws PluginException {
    long revision = records.revision();
    Snapshot known = cached;
    if (known.revision() != revision) {
      Optional<Entry> entry = records.get(RECORD);
      List<Data> stored = entry.map(Entry::value).orElse(Data.EMPTY).blocks("keys");
      known =
          new Snapshot(
              revision,
              entry.map(Entry::modifyIndex).orElse(0L),
              stored.stream().map(SigningKey::read).toList());
      cached = known;
    }
    return known;
  }
}
