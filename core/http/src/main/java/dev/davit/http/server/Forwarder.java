package dev.davit.http.server;

import dev.davit.api.http.Route;

/** Decides who answers a call that has passed the gate. */
@FunctionalInterface
public interface Forwarder {
  /** Everything is answered here. */
  Forwarder NONE = (route, _) -> route.handler();

  Route.Handler handlerFor(Route route, Call call);

  /**
   * Learns all that other agents have acknowledged, so that a client may turn to any of them.
   *
   * @return false if the cluster's store is away, and answers may be outdated
   */
  default boolean catchUp() throws InterruptedException {
    return true;
  }
}
