package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.EVALUATIONS;
import static dev.davit.store.Table.STATUSES;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Route;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.EvaluationJson;
import dev.davit.store.AllocationRecord;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.function.Predicate;

/** Allocations, and the evaluations that made them. An id finds its record in any namespace. */
record AllocationReads(Queries queries) {
  static final List<Table<?>> TABLES = List.of(ALLOCATIONS, STATUSES);

  List<Route> routes() {
    return List.of(
        queries
            .list("/v1/allocations", "List allocations", TABLES, AllocationReads::list)
            .taking("task_states"),
        queries.route(
            "/v1/allocation/{id}", "Show an allocation", TABLES, AllocationReads::allocation),
        // No evaluation leads to another, so none has any that are "related".
        queries
            .route(
                "/v1/evaluation/{id}",
                "Show an evaluation",
                List.of(EVALUATIONS),
                (call, state) -> new EvaluationJson(state).full(evaluation(call, state)))
            .taking("related"),
        queries.route(
            "/v1/evaluation/{id}/allocations",
            "List what an evaluation placed",
            TABLES,
            AllocationReads::placedBy));
  }

  private static Object list(Request call, State state) {
    Predicate<JobKey> listed = Scope.listed(call);
    boolean taskStates = call.flag("task_states", true);
    List<Stored<AllocationRecord>> allocations =
        state.withPrefix(ALLOCATIONS, call.text("prefix", "")).stream()
            .filter(allocation -> listed.test(allocation.value().job()))
            .toList();
    return call.page(allocations, allocation -> allocation.value().id()).stream()
        .map(new AllocationJson(state)::stub)
        .map(stub -> taskStates ? stub : stub.and("TaskStates", null));
  }

  private static Object allocation(Request call, State state) {
    return new AllocationJson(state)
        .full(
            state
                .get(ALLOCATIONS, call.path("id"))
                .orElseThrow(() -> ApiException.notFound("alloc", call.path("id"))));
  }

  private static Stored<Evaluation> evaluation(Request call, State state) {
    return state
        .get(EVALUATIONS, call.path("id"))
        .orElseThrow(() -> ApiException.notFound("eval", call.path("id")));
  }

  private static Object placedBy(Request call, State state) {
    return state.allocationsOf(evaluation(call, state).value().job()).stream()
        .filter(allocation -> allocation.value().evaluationId().equals(call.path("id")))
        .map(new AllocationJson(state)::stub);
  }
}
