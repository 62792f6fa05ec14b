package dev.davit.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.config.Halt;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.kv.KeyValueStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Keys and values under a prefix in etcd. {@link ClusterStore} adds what makes an agent a member.
 */
final class EtcdStore implements KeyValueStore, AutoCloseable {
  private final Etcd etcd;
  private final Layout layout;
  private final Halt halt;
  private final List<Feed> feeds = new CopyOnWriteArrayList<>();
  private final AtomicLong newestHead = new AtomicLong();
  private final AtomicReference<String> charter = new AtomicReference<>("");

  EtcdStore(Etcd etcd, Layout layout, Halt halt) {
    this.etcd = etcd;
    this.layout = layout;
    this.halt = halt;
  }

  @Override
  public OptionalLong commit(
      Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
    return commit(guards, puts, deletes, 0);
  }

  /** The keys that it puts go when the lease ends. */
  OptionalLong commit(
      Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes, long lease) {
    byte[] id = UUID.randomUUID().toString().getBytes(UTF_8);
    List<Data> conditions = new ArrayList<>();
    guards.forEach(
        (key, seen) -> conditions.add(Requests.lastWrittenAt(layout.records() + key, seen)));
    List<Data> writes = new ArrayList<>(List.of(Requests.put(layout.head(), id, 0)));
    puts.forEach((key, value) -> writes.add(Requests.put(layout.records() + key, value, lease)));
    List<Data> removals =
        deletes.stream().map(key -> Requests.key(layout.records() + key)).toList();

    long before = newestHead.get();
    Etcd.Answer answer = etcd.write("kv/txn", Requests.transaction(conditions, writes, removals));
    if (answer.body().flag("succeeded")) {
      long revision = Requests.revision(answer.body());
      newestHead.accumulateAndGet(revision, Math::max);
      return OptionalLong.of(revision);
    }
    // What broke a guard may have been this very commit, at an attempt whose answer was lost.
    return answer.repeated() ? revisionOf(id, before) : OptionalLong.empty();
  }

  private OptionalLong revisionOf(byte[] commit, long after) {
    try {
      Optional<Entry> head = headAt(0);
      while (head.isPresent() && head.get().modified() > after) {
        if (Arrays.equals(head.get().value(), commit)) {
          return OptionalLong.of(head.get().modified());
        }
        head = headAt(head.get().modified() - 1);
      }
      return OptionalLong.empty();
    } catch (EtcdException e) {
      throw new EtcdException(e.code(), e.getMessage() + Etcd.DOUBT);
    }
  }

  private Optional<Entry> headAt(long revision) {
    Data request = Requests.key(layout.head()).with("revision", Long.toString(revision));
    return Requests.entries(etcd.call("kv/range", request)).stream().findFirst();
  }

  /** Also ends the agent if etcd is no longer the one that it has mirrored. */
  @Override
  public long latest() {
    long known = newestHead.get();
    String founded = charter.get();
    long head = 0;
    String found = "";
    for (Entry entry :
        Requests.entries(etcd.call("kv/range", Requests.range(layout.meta(), layout.meta())))) {
      if (entry.key().equals(layout.head())) {
        head = entry.modified();
      } else if (entry.key().equals(layout.charter())) {
        found = new String(entry.value(), UTF_8);
      }
    }
    if (head < known || !(founded.isEmpty() || founded.equals(found))) {
      String reason =
          "etcd has been emptied or restored under %s while this agent ran. Tasks go on; start the agent again once etcd holds the right records"
              .formatted(layout.prefix());
      halt.because(reason);
      throw new StoreException(reason, null);
    }
    charter.compareAndSet("", found);
    newestHead.accumulateAndGet(head, Math::max);
    return head;
  }

  /** Finds watches whose connections have died in silence, if called now and then. */
  void checkWatches() {
    long latest = latest();
    feeds.forEach(feed -> feed.expect(latest));
  }

  @Override
  public Subscription watch(Consumer<Update> listener) {
    return watch(listener, () -> {});
  }

  /** The preparation comes before each connection. */
  Subscription watch(Consumer<Update> listener, Runnable preparation) {
    Runnable checked =
        () -> {
          preparation.run();
          latest();
        };
    Feed feed = new Feed(etcd, layout, checked, listener, halt);
    feed.start();
    feeds.add(feed);
    return () -> {
      feeds.remove(feed);
      feed.close();
    };
  }

  @Override
  public void close() {
    feeds.forEach(Feed::close);
    etcd.close();
  }
}
