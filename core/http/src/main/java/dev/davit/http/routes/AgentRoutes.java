package dev.davit.http.routes;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Router;
import dev.davit.http.wire.Shape;
import dev.davit.store.Member;
import dev.davit.store.NodeRecord;
import dev.davit.store.Snapshot;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.util.HostPort;

/** The agent itself, and the others of its cluster. */
record AgentRoutes(Backend backend, Router router) implements RouteProvider {
  @Override
  public List<Route> routes() {
    return List.of(
        read("/v1/agent/self", "Describe this agent", this::self),
        read("/v1/agent/members", "List the agents", this::members),
        read(
            "/v1/agent/routes",
            "List the routes of every bundle",
            () -> router.routes().stream().map(AgentRoutes::route)),
        read("/v1/status/leader", "Show the agent that schedules", this::leader),
        read("/v1/status/peers", "List the agents' addresses", this::peers),
        read("/v1/regions", "List the regions", () -> List.of(backend.config().region())),
        Route.get(
            "/v1/operator/snapshot",
            Role.ADMIN,
            "Save all records, for a restore",
            _ -> snapshot()),
        Route.put(
            "/v1/system/gc",
            Role.ADMIN,
            "Remove now all that would be removed with age",
            _ -> Reply.empty().withIndex(backend.scheduler().collectGarbage())));
  }

  private static Route read(String path, String summary, Supplier<Object> answer) {
    return Route.get(path, Role.READ, summary, _ -> Reply.json(answer.get()));
  }

  private Reply snapshot() {
    State state = backend.store().state();
    return Reply.stream("application/gzip", out -> Snapshot.write(state, out.bytes()))
        .withIndex(state.revision());
  }

  private Shape self() {
    Shape config =
        Shape.of("Region", backend.config().region())
            .and("Datacenter", datacenter())
            .and("NodeName", name())
            // With hints, Nomad's CLI would print links to pages that only Nomad has.
            .and(
                "UI",
                Shape.of("Enabled", backend.http().servesConsole()).and("ShowCLIHints", false))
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
        .and("Members", agents());
  }

  private String leader() {
    if (isAlone()) {
      return backend.authority();
    }
    State state = backend.store().state();
    return state.leader().flatMap(member -> authority(member, state)).orElse("");
  }

  private List<String> peers() {
    if (isAlone()) {
      return List.of(backend.authority());
    }
    State state = backend.store().state();
    return state.all(Table.MEMBERS).stream()
        .flatMap(member -> authority(member.value(), state).stream())
        .toList();
  }

  private static Optional<String> authority(Member member, State state) {
    return state
        .get(Table.NODES, member.nodeId())
        .map(node -> HostPort.normalizeHost(node.value().address()) + ":" + member.httpPort());
  }

  private List<Shape> agents() {
    if (isAlone()) {
      return List.of(member());
    }
    State state = backend.store().state();
    return state.all(Table.NODES).stream().map(node -> member(node.value(), state)).toList();
  }

  private boolean isAlone() {
    return !backend.store().membership().isShared();
  }

  private Shape member() {
    return member(name(), datacenter(), backend.host(), backend.address().getPort(), "alive");
  }

  private Shape member(NodeRecord node, State state) {
    Optional<Member> member = state.get(Table.MEMBERS, node.id()).map(Stored::value);
    return member(
        node.name(),
        node.datacenter(),
        node.address(),
        member.map(Member::httpPort).orElse(0),
        member.map(present -> present.leaving() ? "leaving" : "alive").orElse("failed"));
  }

  private Shape member(String name, String datacenter, String host, int port, String status) {
    String region = backend.config().region();
    return Shape.of("Name", name + "." + region)
        .and("Addr", host)
        .and("Port", port)
        .and("Status", status)
        .and(
            "Tags",
            Shape.of("region", region).and("dc", datacenter).and("port", Integer.toString(port)));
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
