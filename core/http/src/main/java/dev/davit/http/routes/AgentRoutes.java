package dev.davit.http.routes;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Router;
import dev.davit.http.wire.Shape;
import dev.davit.store.NodeRecord;
import java.util.List;
import java.util.function.Supplier;

/** The agent itself. It is the only server, and so the leader. */
record AgentRoutes(Backend backend, Router router) implements RouteProvider {
  @Override
  public List<Route> routes() {
    Shape fine = Shape.of("ok", true).and("message", "ok");
    Reply healthy = Reply.json(Shape.of("client", fine).and("server", fine));
    return List.of(
        Route.get("/v1/agent/health", Role.PUBLIC, "Show that the agent answers", _ -> healthy)
            .taking("type"),
        read("/v1/agent/self", "Describe this agent", this::self),
        read("/v1/agent/members", "List the agents", this::members),
        read(
            "/v1/agent/routes",
            "List the routes of every bundle",
            () -> router.routes().stream().map(AgentRoutes::route)),
        read("/v1/status/leader", "Show the agent that schedules", backend::authority),
        read("/v1/status/peers", "List the agents' addresses", () -> List.of(backend.authority())),
        read("/v1/regions", "List the regions", () -> List.of(backend.config().region())),
        Route.put(
            "/v1/system/gc",
            Role.ADMIN,
            "Remove now all that would be removed with age",
            _ -> Reply.empty().withIndex(backend.scheduler().collectGarbage())));
  }

  private static Route read(String path, String summary, Supplier<Object> answer) {
    return Route.get(path, Role.READ, summary, _ -> Reply.json(answer.get()));
  }

  private Shape self() {
    Shape config =
        Shape.of("Region", backend.config().region())
            .and("Datacenter", datacenter())
            .and("NodeName", name())
            // Or Nomad's CLI would print links to Nomad's own pages.
            .and("UI", Shape.of("Enabled", false).and("ShowCLIHints", false))
            .and("ACL", Shape.of("Enabled", backend.http().wantsToken()));
    Shape client =
        Shape.of("node_id", backend.node().id())
            .and("num_allocations", Integer.toString(backend.node().allocations().size()));
    return Shape.of("config", config)
        .and("member", member())
        .and("stats", Shape.of("client", client));
  }

  private Shape members() {
    return Shape.of("ServerName", name())
        .and("ServerRegion", backend.config().region())
        .and("ServerDC", datacenter())
        .and("Members", List.of(member()));
  }

  private Shape member() {
    String region = backend.config().region();
    int port = backend.address().getPort();
    return Shape.of("Name", name() + "." + region)
        .and("Addr", backend.host())
        .and("Port", port)
        .and("Status", "alive")
        .and(
            "Tags",
            Shape.of("region", region).and("dc", datacenter()).and("port", Integer.toString(port)));
  }

  private String datacenter() {
    return backend.record().map(NodeRecord::datacenter).orElse("");
  }

  private String name() {
    return backend.record().map(NodeRecord::name).orElse("");
  }

  private static Shape route(Route route) {
    return Shape.of("Method", route.method())
        .and("Path", route.path())
        .and("Role", route.role().name())
        .and("Summary", route.summary())
        .and("Parameters", route.parameters());
  }
}
