package dev.davit.http.routes;

import static dev.davit.store.Table.NODES;

import dev.davit.http.server.Access;
import dev.davit.http.server.ApiException;
import dev.davit.http.server.Call;
import dev.davit.http.server.Reply;
import dev.davit.http.server.Route;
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
        queries.list("/v1/nodes", List.of(NODES), NodeReads::list),
        queries.route("/v1/node/{id}", List.of(NODES), this::node),
        Route.get("/v1/agent/self", Access.READ, _ -> self()));
  }

  private static Object list(Call call, State state) {
    List<Stored<NodeRecord>> nodes = state.withPrefix(NODES, call.text("prefix", ""));
    return Queries.page(call, nodes, node -> node.value().id()).stream().map(NodeJson::stub);
  }

  private Object node(Call call, State state) {
    Stored<NodeRecord> node =
        state.get(NODES, call.id()).orElseThrow(() -> ApiException.notFound("node", call.id()));
    String host =
        address.getAddress().isAnyLocalAddress()
            ? node.value().address()
            : address.getAddress().getHostAddress();
    String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    return NodeJson.full(node, call.id().equals(local.id()) ? authority : "");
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
