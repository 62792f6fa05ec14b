package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.EVALUATIONS;
import static dev.davit.store.Table.STATUSES;

import dev.davit.http.server.ApiException;
import dev.davit.http.server.Call;
import dev.davit.http.server.Route;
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
        queries.list("/v1/allocations", TABLES, AllocationReads::list).taking("task_states"),
        queries.route("/v1/allocation/{id}", TABLES, AllocationReads::allocation),
        // No evaluation leads to another, so none has any that are "related".
        queries
            .route(
                "/v1/evaluation/{id}",
                List.of(EVALUATIONS),
                (call, state) -> new EvaluationJson(state).full(evaluation(call, state)))
            .taking("related"),
        queries.route("/v1/evaluation/{id}/allocations", TABLES, AllocationReads::placedBy));
  }

  private static Object list(Call call, State state) {
    Predicate<JobKey> listed = Scope.listed(call);
    boolean taskStates = call.flag("task_states", true);
    List<Stored<AllocationRecord>> allocations =
        state.withPrefix(ALLOCATIONS, call.text("prefix", "")).stream()
            .filter(allocation -> listed.test(allocation.value().job()))
            .toList();
    return Queries.page(call, allocations, allocation -> allocation.value().id()).stream()
        .map(new AllocationJson(state)::stub)
        .map(stub -> taskStates ? stub : stub.and("TaskStates", null));
  }

  private static Object allocation(Call call, State state) {
    return new AllocationJson(state)
        .full(
            state
                .get(ALLOCATIONS, call.id())
                .orElseThrow(() -> ApiException.notFound("alloc", call.id())));
  }

  private static Stored<Evaluation> evaluation(Call call, State state) {
    return state
        .get(EVALUATIONS, call.id())
        .orElseThrow(() -> ApiException.notFound("eval", call.id()));
  }

  private static Object placedBy(Call call, State state) {
    return state.allocationsOf(evaluation(call, state).value().job()).stream()
        .filter(allocation -> allocation.value().evaluationId().equals(call.id()))
        .map(new AllocationJson(state)::stub);
  }
}
