package dev.davit.store.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.config.Halt;
import dev.davit.store.Store.Subscription;
import dev.davit.store.kv.KeyValueStore.Entry;
import dev.davit.store.kv.KeyValueStore.Update;
import dev.davit.wire.Http;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One watch: a snapshot and then each commit, over as many connections as that takes. */
final class Feed implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
  private static final int PAGE = 500;
  private static final Duration PAGE_PATIENCE = Duration.ofSeconds(30);

  private final Etcd etcd;
  private final Layout layout;
  private final Runnable preparation;
  private final Consumer<Update> listener;
  private final Halt halt;
  private final Thread thread = Thread.ofVirtual().name("etcd watch").unstarted(this::run);

  /** The last that the listener has had; zero while it is owed a snapshot. */
  private volatile long revision;

  private volatile long expected;
  private volatile Http.@Nullable Stream stream;
  private volatile boolean closed;

  /** The preparation comes before each connection. */
  Feed(Etcd etcd, Layout layout, Runnable preparation, Consumer<Update> listener, Halt halt) {
    this.etcd = etcd;
    this.layout = layout;
    this.preparation = preparation;
    this.listener = listener;
    this.halt = halt;
  }

  /** Gives the snapshot before returning, unless etcd is away. */
  void start() {
    try {
      preparation.run();
      load();
    } catch (EtcdException e) {
      if (!e.isAway()) {
        throw e;
      }
    }
    thread.start();
  }

  /** A connection can die in silence: one that still lacks what the last call named is dropped. */
  void expect(long latest) {
    if (revision < expected) {
      reconnect();
    }
    expected = latest;
  }

  private void reconnect() {
    try {
      Http.Stream open = stream;
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      LOG.debug("The watch's connection is of no more use either way", e);
    }
  }

  private void run() {
    try (Subscription _ = etcd.onReconnection(this::reconnect)) {
      while (!closed) {
        connect();
        Thread.sleep(Etcd.PAUSE);
      }
    } catch (InterruptedException _) {
      LOG.debug("The watch was closed");
    } catch (RuntimeException e) {
      // A record that cannot be read, or an etcd that is not this cluster's.
      halt.because(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private void connect() {
    try {
      preparation.run();
      if (revision == 0) {
        load();
      }
      follow();
    } catch (EtcdException | IOException e) {
      LOG.debug("The watch will connect again", e);
    }
  }

  private void load() {
    List<Entry> entries = new ArrayList<>();
    long at = 0;
    for (String first = layout.records(); ; first = entries.getLast().key() + '\0') {
      Data request =
          Requests.range(first, layout.records())
              .with("limit", PAGE)
              .with("revision", Long.toString(at));
      Data page = etcd.call("kv/range", request, PAGE_PATIENCE);
      at = at == 0 ? Requests.revision(page) : at;
      entries.addAll(Requests.entries(page));
      if (!page.flag("more")) {
        break;
      }
    }
    tell(new Update(at, true, entries.stream().map(this::relative).toList(), Set.of()));
  }

  private void follow() throws IOException {
    // From the last revision that was seen, and not from the next: were that next the very one that
    // etcd has been compacted to, its deletions would be left out without a word.
    Data request =
        Requests.range(layout.prefix(), layout.prefix())
            .with("start_revision", Long.toString(revision));
    try (Http.Stream open = etcd.open("watch", Data.EMPTY.with("create_request", request))) {
      stream = open;
      BufferedReader lines = new BufferedReader(new InputStreamReader(open.body(), UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Data answer = Server.read(line.getBytes(UTF_8));
        if (answer.flag("canceled")) {
          revision = answer.has("compact_revision") ? 0 : revision;
          return;
        }
        // An answer may hold many revisions, but never a part of one.
        answer.blocks("events").stream()
            .collect(
                Collectors.groupingBy(
                    event -> Requests.number(event.block("kv"), "mod_revision"),
                    TreeMap::new,
                    Collectors.toList()))
            .tailMap(revision, false)
            .forEach((at, events) -> tell(update(at, events)));
      }
    }
  }

  private Update update(long at, List<Data> events) {
    List<Entry> puts = new ArrayList<>();
    Set<String> deletes = new HashSet<>();
    for (Data event : events) {
      Entry entry = Requests.entry(event.block("kv"));
      if (!entry.key().startsWith(layout.records())) {
        continue;
      }
      if (event.text("type").equals("DELETE")) {
        deletes.add(relative(entry).key());
      } else {
        puts.add(relative(entry));
      }
    }
    return new Update(at, false, puts, deletes);
  }

  private Entry relative(Entry entry) {
    String key = entry.key().substring(layout.records().length());
    return new Entry(key, entry.value(), entry.created(), entry.modified());
  }

  private synchronized void tell(Update update) {
    if (!closed) {
      listener.accept(update);
      revision = update.revision();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    thread.interrupt();
  }
}
