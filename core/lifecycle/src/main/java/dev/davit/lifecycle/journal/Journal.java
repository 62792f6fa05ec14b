package dev.davit.lifecycle.journal;

import dev.davit.lifecycle.plugins.Backoff;
import dev.davit.lifecycle.plugins.Futures;
import dev.davit.monitor.Steps;
import dev.davit.monitor.Timings;
import dev.davit.store.Codec;
import dev.davit.store.KeyFile;
import dev.davit.store.LocalDatabase;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records by key, written in the background. All that is waiting goes into one transaction, so a
 * crash leaves what was put up to some moment, and a burst of tasks shares each fsync.
 */
public final class Journal implements AutoCloseable {
  /** Of the records in this package and in {@code machine}. */
  public static final int FORMAT = 1;

  private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
  private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);
  private static final Duration LINGER = Duration.ofMillis(20);

  private final LocalDatabase database;
  private final KeyFile keyFile;
  private final Steps writes = new Steps();
  private final Thread writer = Thread.ofPlatform().daemon().name("journal").unstarted(this::write);

  /** An empty value is a deletion. */
  private Map<String, Optional<Supplier<Record>>> waiting = new HashMap<>();

  private CompletableFuture<Boolean> whenWaitingIsWritten = new CompletableFuture<>();
  private CompletableFuture<Boolean> whenTakenIsWritten = CompletableFuture.completedFuture(true);
  private boolean flushWanted;
  private long flushAtNanos;

  private Journal(LocalDatabase database, KeyFile keyFile) {
    this.database = database;
    this.keyFile = keyFile;
  }

  public static Journal on(LocalDatabase database, KeyFile keyFile) {
    Journal journal = new Journal(database, keyFile);
    journal.writer.start();
    return journal;
  }

  /** Whether nothing is stored. It reads all that is. */
  public boolean isEmpty() {
    return load().isEmpty();
  }

  Map<String, byte[]> load() {
    return database.load();
  }

  /** Takes effect with the next flush. The record must be immutable. */
  synchronized void put(String key, Record value) {
    waiting.put(key, Optional.of(() -> value));
  }

  /** For what may hold a secret. Only the last put before a flush is ever encrypted. */
  synchronized void putSealed(String key, Record value) {
    waiting.put(key, Optional.of(() -> keyFile.seal(Codec.encode(value, FORMAT), key)));
  }

  public KeyFile keyFile() {
    return keyFile;
  }

  synchronized void delete(String key) {
    waiting.put(key, Optional.empty());
  }

  /** Completes when all that was put before is on disk. It never fails; on a full disk it waits. */
  public CompletableFuture<?> flush() {
    return flushWithin(Duration.ZERO);
  }

  /** The same, but leaves a moment in which later puts can join the transaction. */
  CompletableFuture<?> flushSoon() {
    return flushWithin(LINGER);
  }

  private synchronized CompletableFuture<?> flushWithin(Duration delay) {
    if (waiting.isEmpty()) {
      return whenTakenIsWritten;
    }
    long deadline = System.nanoTime() + delay.toNanos();
    if (!flushWanted || deadline - flushAtNanos < 0) {
      flushWanted = true;
      flushAtNanos = deadline;
      notifyAll();
    }
    return whenWaitingIsWritten;
  }

  private record Batch(
      Map<String, Optional<Supplier<Record>>> changes, CompletableFuture<Boolean> written) {}

  private synchronized Batch take() throws InterruptedException {
    while (!flushWanted) {
      wait();
    }
    while (flushAtNanos - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, flushAtNanos - System.nanoTime());
    }
    Batch batch = new Batch(waiting, whenWaitingIsWritten);
    flushWanted = false;
    waiting = new HashMap<>();
    whenTakenIsWritten = whenWaitingIsWritten;
    whenWaitingIsWritten = new CompletableFuture<>();
    return batch;
  }

  private void write() {
    try {
      while (true) {
        Batch batch = take();
        writeUntilDone(batch.changes());
        batch.written().complete(true);
      }
    } catch (InterruptedException _) {
      LOG.debug("The journal is closed");
    }
  }

  private void writeUntilDone(Map<String, Optional<Supplier<Record>>> changes)
      throws InterruptedException {
    for (Backoff backoff = new Backoff(); ; backoff.pause()) {
      try {
        writes.take(() -> writeOnce(changes));
        return;
      } catch (RuntimeException failure) {
        if (backoff.isFresh()) {
          LOG.error("No task can start until the journal can be written: {}", failure.toString());
        }
      }
    }
  }

  private boolean writeOnce(Map<String, Optional<Supplier<Record>>> changes) {
    Map<String, byte[]> puts = new HashMap<>();
    Set<String> deletes = new HashSet<>();
    changes.forEach(
        (key, value) ->
            value.ifPresentOrElse(
                record -> puts.put(key, Codec.encode(record.get(), FORMAT)),
                () -> deletes.add(key)));
    database.write(puts, deletes);
    return true;
  }

  /** Whether a flush would wait for long. */
  public boolean isHeldUp() {
    return writes.isFailing() || writes.isStuck() || !writer.isAlive();
  }

  public Timings timings() {
    return writes.timings();
  }

  @Override
  public void close() {
    try {
      Futures.await(flush(), LONGEST_CLOSE);
      writer.interrupt();
      var _ = writer.join(LONGEST_CLOSE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      database.close();
    }
  }
}
