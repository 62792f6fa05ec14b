package dev.davit.http.events;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Output;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Router;
import dev.davit.http.wire.Shape;
import dev.davit.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams events, one line of JSON for each change of the store. */
public final class EventRoutes implements RouteProvider, AutoCloseable {
  private static final long HEARTBEAT_NANOS = Duration.ofSeconds(10).toNanos();
  private static final long LIVENESS_SECONDS = 2;

  /** A reader holds every change that it has yet to send, so it may not fall behind for ever. */
  private static final long MOST_BEHIND = 10_000;

  private final Store store;
  private final Router router;
  private final ChangeLog log = new ChangeLog();
  private final Store.Subscription subscription;

  public EventRoutes(Store store, Router router) {
    this.router = router;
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
    List<String> texts = call.texts("topic");
    List<Asked> asked = (texts.isEmpty() ? List.of("*") : texts).stream().map(this::asked).toList();
    Predicate<Event> wanted =
        event ->
            asked.stream().anyMatch(one -> one.covers(event))
                && (event.namespace().isEmpty() || namespaces.test(event.namespace()));
    AddedTopics added =
        new AddedTopics(router, topic -> asked.stream().anyMatch(one -> one.names(topic)));
    long from = call.count("index");
    return Reply.stream(Reply.JSON, out -> follow(call, wanted, added, from, out));
  }

  /** Either part may be a star. */
  private record Asked(String topic, String key) {
    boolean names(String other) {
      return topic.equals("*") || topic.equals(other);
    }

    boolean covers(Event event) {
      return names(event.topic())
          && (key.equals("*") || key.equals(event.key()) || event.filterKeys().contains(key));
    }
  }

  /** Reads {@code TOPIC} or {@code TOPIC:KEY}. */
  private Asked asked(String text) {
    String[] parts = text.split(":", 2);
    Asked asked = new Asked(parts[0], parts.length > 1 ? parts[1] : "*");
    List<String> known =
        Stream.concat(Events.TOPICS.stream(), router.topics().keySet().stream()).toList();
    if (known.stream().noneMatch(asked::names)) {
      throw ApiException.badRequest(
          "unknown topic \"" + asked.topic() + "\"; there are " + String.join(", ", known));
    }
    return asked;
  }

  private void follow(
      Request call, Predicate<Event> wanted, AddedTopics added, long from, Output out)
      throws IOException, InterruptedException, ExecutionException {
    CompletableFuture<ChangeLog.Link> next = log.oldest();
    long index = store.state().revision();
    // Before the first line, so that a client which lists after that line misses nothing.
    var _ = added.news();
    long sent = line(Data.EMPTY, out);
    while (!call.isAbandoned()) {
      if (System.nanoTime() - sent > HEARTBEAT_NANOS) {
        sent = line(Data.EMPTY, out);
      }
      List<Event> events = new ArrayList<>();
      ChangeLog.Link link = soon(next);
      if (link != null) {
        next = link.next();
        index = link.change().state().revision();
        long unsent = store.state().revision() - index + 1;
        if (unsent > MOST_BEHIND) {
          String why = "the client has fallen too far behind";
          var _ = line(Shape.of("Error", why), out); // It is too late for a status.
          throw ApiException.unavailable(why);
        }
        if (index >= from) {
          new Events(link.before(), link.change(), call.caller()).all().forEach(events::add);
        }
      }
      // They tell of the present, so a reader that is behind has to catch up first.
      if (!next.isDone()) {
        events.addAll(added.news());
      }
      events.removeIf(wanted.negate());
      if (!events.isEmpty()) {
        sent = line(json(index, events), out);
      }
    }
  }

  private static ChangeLog.@Nullable Link soon(CompletableFuture<ChangeLog.Link> next)
      throws InterruptedException, ExecutionException {
    try {
      return next.get(LIVENESS_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException _) {
      return null;
    }
  }

  private static Shape json(long index, List<Event> events) {
    return Shape.of("Index", index).and("Events", events.stream().map(event -> event.json(index)));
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
