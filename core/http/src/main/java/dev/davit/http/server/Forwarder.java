package dev.davit.http.server;

import dev.davit.api.http.Route;

/** Decides who answers a call that has passed the gate. */
@FunctionalInterface
public interface Forwarder {
  /** Everything is answered here. */
  Forwarder NONE = (route, _) -> route.handler();

  Route.Handler handlerFor(Route route, Call call);
}
