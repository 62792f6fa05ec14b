package dev.davit.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.http.server.Access;
import dev.davit.http.server.Call;
import dev.davit.http.server.Reply;
import dev.davit.http.server.Route;
import dev.davit.http.wire.Durations;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Routes that read the store, with Nomad's index headers, blocking queries and paging. */
final class Queries implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** How soon a waiting call notices that its client has gone. */
  private static final long LIVENESS_NANOS = Duration.ofSeconds(2).toNanos();

  /** Makes the JSON tree of an answer. */
  @FunctionalInterface
  interface Query {
    @Nullable Object answer(Call call, State state);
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
  Route route(String path, List<Table<?>> tables, Query query) {
    return Route.get(path, Access.READ, call -> Reply.json(query.answer(call, await(call, tables))))
        .taking("index", "wait");
  }

  /** A route whose query ends in {@link #page}. */
  Route list(String path, List<Table<?>> tables, Query query) {
    return route(path, tables, query).taking("prefix", "per_page", "next_token");
  }

  /** The part of a list that the call asks for. The list is in the order of its keys. */
  static <T> List<T> page(Call call, List<T> items, Function<T, String> key) {
    String from = tokenKey(call);
    long size = call.count("per_page");
    List<T> rest = items.stream().dropWhile(item -> key.apply(item).compareTo(from) < 0).toList();
    if (size == 0 || rest.size() <= size) {
      return rest;
    }
    byte[] next = key.apply(rest.get((int) size)).getBytes(UTF_8);
    call.header("X-Nomad-NextToken", HexFormat.of().formatHex(next)); // A key may hold any text.
    return rest.subList(0, (int) size);
  }

  private static String tokenKey(Call call) {
    try {
      return new String(HexFormat.of().parseHex(call.text("next_token", "")), UTF_8);
    } catch (IllegalArgumentException _) {
      throw call.invalid("next_token", "the X-Nomad-NextToken of an earlier reply");
    }
  }

  private State await(Call call, List<Table<?>> tables) throws IOException, InterruptedException {
    long seen = call.count("index");
    long deadline = System.nanoTime() + patience(call).toNanos();
    while (true) {
      CountDownLatch change = nextChange.get();
      State state = store.state();
      // Never zero, which a client would send back as "do not wait".
      long index = Math.max(tables.stream().mapToLong(state::revision).max().orElse(0), 1);
      long left = deadline - System.nanoTime();
      if (index > seen || left <= 0 || call.isAbandoned()) {
        call.header("X-Nomad-Index", index);
        call.header("X-Nomad-KnownLeader", true);
        call.header("X-Nomad-LastContact", 0);
        return state;
      }
      var _ = change.await(Math.min(left, LIVENESS_NANOS), TimeUnit.NANOSECONDS);
    }
  }

  private static Duration patience(Call call) {
    Duration asked =
        Durations.parse(call.text("wait", "0s"))
            .orElseThrow(() -> call.invalid("wait", "a duration such as 30s"));
    if (!asked.isPositive()) {
      return LONGEST_WAIT.dividedBy(2);
    }
    return asked.compareTo(LONGEST_WAIT) < 0 ? asked : LONGEST_WAIT;
  }

  @Override
  public void close() {
    subscription.close();
  }
}
