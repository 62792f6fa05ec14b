package dev.davit.http.routes;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import java.util.List;
import java.util.Optional;

/**
 * The server is the store and the scheduler; the client is the node, which goes on without them.
 */
record HealthRoutes(Backend backend) implements RouteProvider {
  private static final List<String> PARTS = List.of("client", "server");

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(
                "/v1/agent/health",
                Role.PUBLIC,
                "Show whether the agent can do its work",
                this::health)
            .taking("type"));
  }

  private Reply health(Request call) throws InterruptedException {
    List<String> asked =
        call.texts("type").stream().filter(part -> !part.isEmpty()).distinct().toList();
    if (!PARTS.containsAll(asked)) {
      throw call.invalid("type", "client or server");
    }
    Shape parts = new Shape();
    boolean well = true;
    for (String part : asked.isEmpty() ? PARTS : asked) {
      Optional<String> trouble =
          part.equals("client")
              ? backend.node().trouble()
              : backend.store().trouble().or(backend.scheduler()::trouble);
      parts.put(part, Shape.of("ok", trouble.isEmpty()).and("message", trouble.orElse("ok")));
      well &= trouble.isEmpty();
    }
    return Reply.json(parts).withStatus(well ? 200 : 500);
  }
}
