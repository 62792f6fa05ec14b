package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.PartitionJson;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.NodePool;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;

/** Node pools. */
record NodePoolRoutes(Queries queries, Scheduler scheduler) implements RouteProvider {
  private static final List<Table<?>> TABLES =
      List.of(Table.NODE_POOLS, Table.NODES, Table.NODE_STATES);

  @Override
  public List<Route> routes() {
    String all = "/v1/node/pools";
    String one = "/v1/node/pool/{id}";
    return List.of(
        queries.list(all, "List node pools", TABLES, NodePoolRoutes::list),
        queries.route(
            one,
            "Show a node pool",
            TABLES,
            (call, state) -> PartitionJson.pool(find(call, state))),
        queries.list(one + "/nodes", "List a pool's nodes", TABLES, NodePoolRoutes::nodes),
        queries.list(
            one + "/jobs", "List a pool's jobs", JobReads.SUMMARIZED, NodePoolRoutes::jobs),
        Route.put(all, Role.ADMIN, "Create or change a node pool", this::put),
        Route.put(one, Role.ADMIN, "Create or change this node pool", this::put),
        Route.delete(
            one,
            Role.ADMIN,
            "Delete a node pool",
            call -> Receipts.written(scheduler.deleteNodePool(call.path("id")))));
  }

  private static Object list(Request call, State state) {
    List<Stored<NodePool>> found =
        state.nodePools().stream()
            .filter(stored -> stored.value().name().startsWith(call.text("prefix", "")))
            .toList();
    return Scope.page(call, found, NodePool::name, PartitionJson::pool);
  }

  private static Stored<NodePool> find(Request call, State state) {
    return state.nodePools().stream()
        .filter(stored -> stored.value().name().equals(call.path("id")))
        .findFirst()
        .orElseThrow(() -> ApiException.notFound("node pool", call.path("id")));
  }

  private static Object nodes(Request call, State state) {
    String pool = find(call, state).value().name();
    return NodeReads.list(
        call, state, node -> pool.equals(NodePool.ALL) || node.pool().equals(pool));
  }

  private static Object jobs(Request call, State state) {
    String pool = find(call, state).value().name();
    return JobReads.list(
        call,
        state,
        job -> pool.equals(job.nodePool().isEmpty() ? NodePool.DEFAULT : job.nodePool()));
  }

  private Reply put(Request call) {
    Data body = call.bodyWith("Name", "Description", "Meta", "CreateIndex", "ModifyIndex");
    Scope.requireSame(call, body, "Name");
    String name = body.text("Name").isEmpty() ? call.path("id") : body.text("Name");
    return Receipts.written(
        scheduler.putNodePool(new NodePool(name, body.text("Description"), body.textMap("Meta"))));
  }
}
