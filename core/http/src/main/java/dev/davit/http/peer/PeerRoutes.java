package dev.davit.http.peer;

import dev.davit.api.data.Data;
import dev.davit.api.extension.Peer;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.lifecycle.LocalNode;
import java.util.List;

/** The routes that only other agents can reach. The number in their paths is their version. */
record PeerRoutes(LocalNode node) implements RouteProvider {
  static final String PING = "/peer/1/ping";
  static final String ANSWER = "/peer/1/answer/";
  static final String SEND = "/peer/1/send/";

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(PING, Role.ADMIN, "Show that this node is there", _ -> Reply.empty()),
        Route.put(ANSWER + "{plugin}", Role.ADMIN, "Ask a plugin", this::answer),
        Route.put(SEND + "{plugin}", Role.ADMIN, "Have a plugin send bytes", this::send));
  }

  private Reply answer(Request call) throws Exception {
    return Reply.json(pluginOf(call).answer(call.body()));
  }

  private Reply send(Request call) {
    Data request = call.body();
    return Reply.stream(
        "application/octet-stream", out -> pluginOf(call).send(request, out.bytes()));
  }

  private Peer pluginOf(Request call) {
    return node.peer(call.path("plugin"));
  }
}
