package dev.davit.http.routes;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Routes that read the store, with blocking queries. */
final class Queries implements AutoCloseable {
  /** Makes the JSON tree of an answer. */
  @FunctionalInterface
  interface Query {
    @Nullable Object answer(Request call, State state);
  }

  private final Store store;
  private final Store.Subscription subscription;
  private final AtomicReference<CountDownLatch> nextChange =
      new AtomicReference<>(new CountDownLatch(1));

  Queries(Store store) {
    this.store = store;
    subscription = store.watch(_ -> nextChange.getAndSet(new CountDownLatch(1)).countDown());
  }

  /** The route's index moves whenever one of these tables does, even if its answer stays. */
  Route route(String path, String summary, List<Table<?>> tables, Query query) {
    return Route.get(
            path, Role.READ, summary, call -> Reply.json(query.answer(call, await(call, tables))))
        .blocking();
  }

  /** A route whose query ends in {@link Scope#page}. */
  Route list(String path, String summary, List<Table<?>> tables, Query query) {
    return route(path, summary, tables, query).paged().taking("prefix", "filter");
  }

  State await(Request call, List<Table<?>> tables) throws InterruptedException {
    call.await(
        (seen, longest) -> {
          CountDownLatch change = nextChange.get();
          if (index(tables) <= seen) {
            var _ = change.await(longest.toNanos(), TimeUnit.NANOSECONDS);
          }
          return index(tables);
        });
    return store.state();
  }

  private long index(List<Table<?>> tables) {
    return tables.stream().mapToLong(store.state()::revision).max().orElse(0);
  }

  @Override
  public void close() {
    subscription.close();
  }
}
