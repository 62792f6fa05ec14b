package dev.davit.store.internal;

import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.monitor.Steps;
import dev.davit.store.Change;
import dev.davit.store.Membership;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.Turn;
import dev.davit.store.kv.KeyValueStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The store: reads come from a mirror, and writes go through one thread. Those that arrive during a
 * commit share the next, and so its fsync.
 */
@Component(
    service = {Store.class, MetricSource.class},
    immediate = true)
public final class MirroredStore implements Store, MetricSource, AutoCloseable {
  private final KeyValueStore database;
  private final Mirror mirror = new Mirror();
  private final Steps commits = new Steps();
  private final Election election;
  private final Subscription following;
  private final Queue<Request<?>> arrivals = new ConcurrentLinkedQueue<>();
  private final ThreadLocal<Boolean> writing = ThreadLocal.withInitial(() -> false);
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("store").daemon().factory());

  @Activate
  public MirroredStore(@Reference KeyValueStore database) {
    this.database = database;
    this.election = new Election(mirror, database.lease());
    mirror.watch(election::changed);
    this.following = database.watch(mirror::apply);
  }

  @Override
  public State state() {
    if (!mirror.isLoaded()) {
      throw new StoreException(
          "this agent has not reached the cluster's store since it started; its log says why",
          null);
    }
    return mirror.state();
  }

  @Override
  public void catchUp() throws InterruptedException {
    long latest = database.latest();
    if (mirror.state().revision() < latest) {
      mirror.await(latest);
    }
  }

  @Override
  public Membership membership() {
    return election;
  }

  @Override
  public Optional<String> trouble() throws InterruptedException {
    if (commits.isStuck()) {
      return Optional.of("a write to the store does not end");
    }
    try {
      catchUp();
    } catch (StoreException _) {
      return Optional.of("the cluster's store is away");
    }
    try {
      // An agent that is called unhealthy is sent no work, so nothing else might try again.
      if (commits.isFailing()) {
        write(
            transaction -> {
              Turn.take(transaction, "health");
              return true;
            });
      }
      return Optional.empty();
    } catch (StoreException _) {
      return Optional.of("the store cannot be written");
    }
  }

  @Override
  public void report(Metrics metrics) {
    metrics.timings("davit_store_commit", "Commits to the store", commits.timings());
    metrics.gauge(
        "davit_store_waiting_writes", "Writes that wait for the next commit.", arrivals.size());
    if (mirror.isLoaded()) {
      State state = mirror.state();
      metrics.gauge(
          "davit_store_revision",
          "The revision that this agent has read.",
          (double) state.revision());
      for (Table<?> table : Table.ALL) {
        metrics.gauge(
            "davit_store_records",
            "Records in the store.",
            state.all(table).size(),
            "table",
            table.name());
      }
    }
  }

  @Override
  public <T> T write(Function<Transaction, T> body) {
    if (writing.get() || mirror.isCallingListener()) {
      throw new IllegalStateException("a write from a listener or a write would wait for itself");
    }
    Request<T> request = new Request<>(body);
    arrivals.add(request);
    try {
      writer.execute(this::commitArrivals);
    } catch (RejectedExecutionException e) {
      if (arrivals.remove(request)) {
        throw new StoreException("the store is closed", e);
      }
    }
    return request.await();
  }

  @Override
  public Subscription watch(Consumer<Change> listener) {
    return mirror.watch(listener);
  }

  /** Finishes the writes that have been asked for. */
  @Deactivate
  @Override
  public void close() {
    writer.close();
    following.close();
    election.close();
  }

  private void commitArrivals() {
    writing.set(true);
    Deque<Request<?>> waiting = new ArrayDeque<>();
    for (Request<?> request = arrivals.poll(); request != null; request = arrivals.poll()) {
      waiting.add(request);
    }
    try {
      while (!waiting.isEmpty()) {
        // Or a body could refuse, or find nothing to do, on the strength of an outdated state.
        catchUp();
        commitSome(waiting);
      }
    } catch (InterruptedException | RuntimeException e) {
      waiting.forEach(request -> request.fail(e));
    }
  }

  private void commitSome(Deque<Request<?>> waiting) {
    Batch batch = new Batch(mirror.state());
    List<Request<?>> taken = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Request<?> request = waiting.getFirst();
      try {
        if (!batch.add(request.run(batch.draft()))) {
          break;
        }
        taken.add(request);
      } catch (RuntimeException | Error e) {
        request.fail(e);
      }
      waiting.removeFirst();
    }
    try {
      mirror.expect(batch.writes());
      // One with nothing to write says nothing of the database.
      OptionalLong committed =
          batch.isEmpty()
              ? OptionalLong.of(batch.baseRevision())
              : commits.take(() -> batch.commitTo(database));
      mirror.await(committed.orElse(batch.baseRevision() + 1));
      if (committed.isPresent()) {
        taken.forEach(Request::succeed);
      } else {
        taken.reversed().stream().filter(Request::mayTryAgain).forEach(waiting::addFirst);
      }
    } catch (InterruptedException e) {
      taken.forEach(request -> request.fail(new StoreException("the store is closing", e)));
    } catch (RuntimeException | Error e) {
      taken.forEach(request -> request.fail(e));
    } finally {
      mirror.expect(Map.of());
    }
  }

  /** One caller's write. */
  private static final class Request<T> {
    private static final int MOST_CONFLICTS = 200;

    private final Function<Transaction, T> body;
    private final CompletableFuture<T> outcome = new CompletableFuture<>();
    private @Nullable T result;
    private int conflicts;

    Request(Function<Transaction, T> body) {
      this.body = body;
    }

    Draft run(Draft draft) {
      result = body.apply(draft);
      return draft;
    }

    @SuppressWarnings("NullAway") // The result is whatever the body gave.
    void succeed() {
      outcome.complete(result);
    }

    /** Fails it in the end, so that it cannot hold up those behind it for good. */
    boolean mayTryAgain() {
      if (++conflicts == MOST_CONFLICTS) {
        fail(new StoreException("other agents keep changing the same records; try again", null));
      }
      return !outcome.isDone();
    }

    void fail(Throwable cause) {
      outcome.completeExceptionally(cause);
    }

    /** Deaf to interrupts, since the caller must learn whether the write was made. */
    T await() {
      try {
        return outcome.join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
  }
}
