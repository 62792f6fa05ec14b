package dev.davit.http.server;

import dev.davit.api.http.Route;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One provider's routes, and the threads that are inside them. */
final class Offer {
  private final List<Route> routes;
  private final Set<Thread> calls = new HashSet<>();
  private boolean withdrawn;

  Offer(List<Route> routes) {
    this.routes = List.copyOf(routes);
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
}
