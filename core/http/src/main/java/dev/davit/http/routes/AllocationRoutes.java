package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.STATUSES;

import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.Shape;
import dev.davit.http.wire.TimelineJson;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;

/** Allocations. */
record AllocationRoutes(Queries queries, Scheduler scheduler, Receipts receipts)
    implements RouteProvider {
  static final List<Table<?>> TABLES = List.of(ALLOCATIONS, STATUSES);

  @Override
  public List<Route> routes() {
    return List.of(
        queries
            .list("/v1/allocations", "List allocations", TABLES, AllocationRoutes::list)
            .taking("task_states", "resources"),
        queries.route(
            "/v1/allocation/{id}",
            "Show an allocation",
            TABLES,
            (call, state) -> new AllocationJson(state, call.caller()).full(find(call, state))),
        queries.route(
            "/v1/allocation/{id}/timeline",
            "Show each task's events, and how long its hooks and driver took",
            TABLES,
            AllocationRoutes::timeline),
        // It is always replaced, as "reschedule" asks.
        Route.put("/v1/allocation/{id}/stop", Role.SUBMIT, "Replace an allocation", this::stop)
            .taking("reschedule"));
  }

  private static Object list(Request call, State state) {
    boolean taskStates = call.flag("task_states", true);
    boolean resources = call.flag("resources", false);
    AllocationJson json = new AllocationJson(state, call.caller());
    return Scope.list(
            call,
            state,
            ALLOCATIONS,
            AllocationRecord::job,
            resources ? json::stubWithResources : json::stub)
        .map(stub -> taskStates ? stub : stub.and("TaskStates", null));
  }

  private static Object timeline(Request call, State state) {
    return state
        .get(STATUSES, find(call, state).value().id())
        .map(status -> Shape.ofEach(status.value().tasks(), TimelineJson::of))
        .orElseGet(Shape::new);
  }

  private static Stored<AllocationRecord> find(Request call, State state) {
    return Scope.record(call, state, ALLOCATIONS, "alloc", AllocationRecord::job);
  }

  private Reply stop(Request call) {
    String id = find(call, receipts.store().state()).value().id();
    return receipts.evaluated(scheduler.stopAllocation(id));
  }
}
