package dev.davit.testkit;

import dev.davit.api.data.Data;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** A plugin's records, in memory. */
final class FakeRecords implements Records {
  private record Kept(String key, Data value, long createIndex, long modifyIndex)
      implements Entry {}

  private final Map<String, Entry> entries = new TreeMap<>();
  private long revision = 1;

  @Override
  public synchronized Optional<Entry> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  @Override
  public synchronized List<Entry> withPrefix(String prefix) {
    return entries.values().stream().filter(entry -> entry.key().startsWith(prefix)).toList();
  }

  @Override
  public synchronized boolean commit(Changes changes) {
    for (Map.Entry<String, Long> expected : changes.expectations().entrySet()) {
      if (!get(expected.getKey()).map(Entry::modifyIndex).orElse(0L).equals(expected.getValue())) {
        return false;
      }
    }
    revision++;
    changes.writes().forEach(this::write);
    notifyAll();
    return true;
  }

  private void write(String key, Optional<Data> value) {
    long created = get(key).map(Entry::createIndex).orElse(revision);
    entries.remove(key);
    value.ifPresent(data -> entries.put(key, new Kept(key, data, created, revision)));
  }

  @Override
  public synchronized long revision() {
    return revision;
  }

  @Override
  public synchronized long awaitBeyond(long seen, Duration longest) throws InterruptedException {
    long began = System.nanoTime();
    long limit = TimeUnit.NANOSECONDS.convert(longest);
    while (revision <= seen && System.nanoTime() - began < limit) {
      TimeUnit.NANOSECONDS.timedWait(this, limit - (System.nanoTime() - began));
    }
    return revision;
  }
}
