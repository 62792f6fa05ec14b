package dev.davit.http.routes;

import static dev.davit.store.Table.NODES;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.NodeJson;
import dev.davit.http.wire.Shape;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Nodes. */
record NodeReads(Queries queries, Backend backend) implements RouteProvider {
  private static final List<Table<?>> TABLES = List.of(NODES, Table.NODE_STATES);

  @Override
  public List<Route> routes() {
    return List.of(
        // A node's attributes and resources are always listed, as "os" and "resources" ask.
        queries
            .list("/v1/nodes", "List nodes", TABLES, (call, state) -> list(call, state, _ -> true))
            .taking("os", "resources"),
        queries.route("/v1/node/{id}", "Show a node", TABLES, this::node),
        queries.route(
            "/v1/node/{id}/allocations",
            "List a node's allocations",
            AllocationRoutes.TABLES,
            NodeReads::allocations));
  }

  static Stream<Shape> list(Request call, State state, Predicate<NodeRecord> wanted) {
    List<Stored<NodeRecord>> nodes =
        state.withPrefix(NODES, call.text("prefix", "")).stream()
            .filter(node -> wanted.test(node.value()))
            .toList();
    return Scope.page(call, nodes, NodeRecord::id, node -> NodeJson.of(state, node));
  }

  private static Stored<NodeRecord> find(Request call, State state) {
    String id = call.path("id");
    return state.get(NODES, id).orElseThrow(() -> ApiException.notFound("node", id));
  }

  private Object node(Request call, State state) {
    // Given an address, Nomad's CLI goes straight there, and with TLS expects a name of Nomad's
    // own in the certificate. Given none, it stays with the address that it was told.
    boolean direct = call.path("id").equals(backend.node().id()) && !backend.hasTls();
    return NodeJson.of(state, find(call, state))
        .and("HTTPAddr", direct ? backend.authority() : "")
        .and("TLSEnabled", backend.hasTls());
  }

  private static Object allocations(Request call, State state) {
    return state.allocationsOn(find(call, state).value().id()).stream()
        .filter(allocation -> call.caller().mayUse(allocation.value().job().namespace()))
        .map(new AllocationJson(state, call.caller())::full);
  }
}
