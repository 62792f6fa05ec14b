package dev.davit.http.routes;

import static dev.davit.store.Table.NODES;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.http.wire.NodeJson;
import dev.davit.http.wire.Shape;
import dev.davit.lifecycle.LocalNode;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import java.net.InetSocketAddress;
import java.util.List;

/** Nodes, and the agent itself. */
record NodeReads(
    Queries queries, Store store, LocalNode local, String region, InetSocketAddress address) {
  List<Route> routes() {
    return List.of(
        queries.list("/v1/nodes", "List nodes", List.of(NODES), NodeReads::list),
        queries.route("/v1/node/{id}", "Show a node", List.of(NODES), this::node),
        Route.get("/v1/agent/self", Role.READ, "Describe this agent", _ -> self()));
  }

  private static Object list(Request call, State state) {
    List<Stored<NodeRecord>> nodes = state.withPrefix(NODES, call.text("prefix", ""));
    return call.page(nodes, node -> node.value().id()).stream().map(NodeJson::stub);
  }

  private Object node(Request call, State state) {
    Stored<NodeRecord> node =
        state
            .get(NODES, call.path("id"))
            .orElseThrow(() -> ApiException.notFound("node", call.path("id")));
    String host =
        address.getAddress().isAnyLocalAddress()
            ? node.value().address()
            : address.getAddress().getHostAddress();
    String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    return NodeJson.full(node, call.path("id").equals(local.id()) ? authority : "");
  }

  private Reply self() {
    Shape config = Shape.of("Region", region);
    store
        .state()
        .get(NODES, local.id())
        .map(Stored::value)
        .ifPresent(
            node -> config.and("NodeName", node.name()).and("Datacenter", node.datacenter()));
    Shape client =
        Shape.of("node_id", local.id())
            .and("num_allocations", Integer.toString(local.allocations().size()));
    return Reply.json(Shape.of("config", config).and("stats", Shape.of("client", client)));
  }
}
