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
import dev.davit.store.Namespace;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;

/** Namespaces. A caller sees those that it may use. */
record NamespaceRoutes(Queries queries, Scheduler scheduler) implements RouteProvider {
  private static final List<Table<?>> TABLES = List.of(Table.NAMESPACES);

  @Override
  public List<Route> routes() {
    String one = "/v1/namespace/{id}";
    return List.of(
        queries.list("/v1/namespaces", "List namespaces", TABLES, NamespaceRoutes::list),
        queries.route(one, "Show a namespace", TABLES, NamespaceRoutes::show),
        Route.put("/v1/namespace", Role.ADMIN, "Create or change a namespace", this::put),
        Route.put(one, Role.ADMIN, "Create or change this namespace", this::put),
        Route.delete(
            one,
            Role.ADMIN,
            "Delete a namespace",
            call -> Receipts.written(scheduler.deleteNamespace(call.path("id")))));
  }

  private static Object list(Request call, State state) {
    List<Stored<Namespace>> found =
        state.namespaces().stream()
            .filter(stored -> call.caller().mayUse(stored.value().name()))
            .filter(stored -> stored.value().name().startsWith(call.text("prefix", "")))
            .toList();
    return Scope.page(call, found, Namespace::name, PartitionJson::namespace);
  }

  private static Object show(Request call, State state) {
    String name = call.permit(call.path("id"));
    return state.namespaces().stream()
        .filter(stored -> stored.value().name().equals(name))
        .findFirst()
        .map(PartitionJson::namespace)
        .orElseThrow(() -> ApiException.notFound("namespace", name));
  }

  private Reply put(Request call) {
    Data body = call.bodyWith("Name", "Description", "Meta", "CreateIndex", "ModifyIndex");
    Scope.requireSame(call, body, "Name");
    String name = call.permit(body.text("Name").isEmpty() ? call.path("id") : body.text("Name"));
    return Receipts.written(
        scheduler.putNamespace(
            new Namespace(name, body.text("Description"), body.textMap("Meta"))));
  }
}
