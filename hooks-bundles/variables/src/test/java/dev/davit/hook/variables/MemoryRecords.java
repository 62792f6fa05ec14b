package dev.davit.hook.variables;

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

/** Records that last as long as the object. */
final class MemoryRecords implements Records {
  private record Kept(String key, Data value, long createIndex, long modifyIndex)
      implements Entry {}

  private final Map<String, Entry> entries = new TreeMap<>();
  private long revision;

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
    for (var expected : changes.expectations().entrySet()) {
      if (!get(expected.getKey()).map(Entry::modifyIndex).orElse(0L).equals(expected.getValue())) {
        return false;
      }
    }
    revision++;
    changes
        .writes()
        .forEach(
            (key, value) -> {
              long created = get(key).map(Entry::createIndex).orElse(revision);
              entries.compute(
                  key,
                  (_, _) -> value.map(data -> new Kept(key, data, created, revision)).orElse(null));
            });
    notifyAll();
    return true;
  }

  @Override
  public synchronized long revision() {
    return revision;
  }

  @Override
  public synchronized long awaitBeyond(long seen, Duration longest) throws InterruptedException {
    if (revision <= seen) {
      TimeUnit.NANOSECONDS.timedWait(this, longest.toNanos());
    }
    return revision;
  }
}
