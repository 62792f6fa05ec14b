package dev.davit.http.server;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.EventTopic;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** One provider's routes and topics, and the threads that are inside them. */
final class Offer {
  private final List<Route> routes;
  private final List<EventTopic> topics;
  private final Set<Thread> calls = new HashSet<>();
  private boolean withdrawn;

  Offer(RouteProvider provider) {
    routes = List.copyOf(provider.routes());
    topics = provider.topics().stream().<EventTopic>map(Guarded::new).toList();
  }

  List<EventTopic> topics() {
    return topics;
  }

  List<Route> routes() {
    return routes;
  }

  /** False if the provider has left. */
  synchronized boolean enter() {
    return !withdrawn && calls.add(Thread.currentThread());
  }

  synchronized void leave() {
    calls.remove(Thread.currentThread());
    if (withdrawn) {
      var _ = Thread.interrupted();
    }
  }

  synchronized void withdraw() {
    withdrawn = true;
    calls.forEach(Thread::interrupt);
  }

  synchronized boolean isWithdrawn() {
    return withdrawn;
  }

  /** The provider's leaving fails a call, but does not interrupt the stream that made it. */
  private final class Guarded implements EventTopic {
    private final EventTopic topic;
    private final String name;

    Guarded(EventTopic topic) {
      this.topic = topic;
      name = topic.name();
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public long revision() throws Exception {
      return inside(topic::revision);
    }

    @Override
    public List<Item> items() throws Exception {
      return inside(topic::items);
    }

    private <T> T inside(Callable<T> call) throws Exception {
      try {
        if (enter()) {
          return call.call();
        }
      } catch (InterruptedException interrupted) {
        if (!isWithdrawn()) {
          throw interrupted;
        }
      } finally {
        leave();
      }
      throw ApiException.unavailable("the bundle of the topic " + name + " has left");
    }
  }
}
