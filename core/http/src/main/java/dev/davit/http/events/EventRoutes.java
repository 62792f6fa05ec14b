package dev.davit.http.events;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Streams events, one line of JSON for each change of the store. */
public final class EventRoutes implements RouteProvider, AutoCloseable {
  private static final long HEARTBEAT_NANOS = Duration.ofSeconds(10).toNanos();
  private static final long LIVENESS_SECONDS = 2;

  /** A reader holds every change that it has yet to send, so it may not fall behind for ever. */
  private static final long MOST_BEHIND = 10_000;

  private final Store store;
  private final ChangeLog log = new ChangeLog();
  private final Store.Subscription subscription;

  public EventRoutes(Store store) {
    this.store = store;
    subscription = store.watch(log);
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/event/stream", Role.READ, "Follow what happens", this::stream)
            .taking("topic", "index"));
  }

  private Reply stream(Request call) {
    Predicate<String> namespaces = call.namespaces();
    Predicate<Event> wanted =
        call.texts("topic").stream()
            .map(EventRoutes::topic)
            .reduce(Predicate::or)
            .orElse(_ -> true)
            .and(event -> event.namespace().isEmpty() || namespaces.test(event.namespace()));
    long from = call.count("index");
    return Reply.stream(Reply.JSON, out -> follow(call, wanted, from, out));
  }

  /** Reads {@code TOPIC} or {@code TOPIC:KEY}, in which either may be a star. */
  private static Predicate<Event> topic(String text) {
    String[] parts = text.split(":", 2);
    String topic = parts[0];
    String key = parts.length > 1 ? parts[1] : "*";
    if (!topic.equals("*") && !Events.TOPICS.contains(topic)) {
      throw ApiException.badRequest(
          "unknown topic \"" + topic + "\"; there are " + String.join(", ", Events.TOPICS));
    }
    return event ->
        (topic.equals("*") || topic.equals(event.topic()))
            && (key.equals("*") || key.equals(event.key()) || event.filterKeys().contains(key));
  }

  private void follow(Request call, Predicate<Event> wanted, long from, Output out)
      throws IOException, InterruptedException, ExecutionException {
    CompletableFuture<ChangeLog.Link> next = log.oldest();
    long sent = line(Data.EMPTY, out);
    while (!call.isAbandoned()) {
      if (System.nanoTime() - sent > HEARTBEAT_NANOS) {
        sent = line(Data.EMPTY, out);
      }
      ChangeLog.Link link;
      try {
        link = next.get(LIVENESS_SECONDS, TimeUnit.SECONDS);
      } catch (TimeoutException _) {
        continue;
      }
      next = link.next();
      long index = link.change().state().revision();
      if (store.state().revision() - index > MOST_BEHIND) {
        throw ApiException.unavailable("the client has fallen too far behind");
      }
      List<Event> events =
          new Events(link.before(), link.change(), call.caller()).all().filter(wanted).toList();
      if (index >= from && !events.isEmpty()) {
        Stream<Shape> json = events.stream().map(event -> event.json(index));
        sent = line(Shape.of("Index", index).and("Events", json), out);
      }
    }
  }

  /** Returns when it was sent. */
  private static long line(Object json, Output out) throws IOException {
    out.json(json);
    out.bytes().write('\n');
    out.flush();
    return System.nanoTime();
  }

  @Override
  public void close() {
    subscription.close();
  }
}
