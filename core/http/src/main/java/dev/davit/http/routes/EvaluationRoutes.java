package dev.davit.http.routes;

import static dev.davit.store.Table.EVALUATIONS;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.Blocked;
import dev.davit.http.wire.EvaluationJson;
import dev.davit.store.Evaluation;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Evaluations, and what they placed. */
record EvaluationRoutes(Queries queries) implements RouteProvider {
  private static final List<Table<?>> TABLES = List.of(EVALUATIONS);

  @Override
  public List<Route> routes() {
    return List.of(
        queries
            .list("/v1/evaluations", "List evaluations", TABLES, EvaluationRoutes::list)
            .taking("job", "status"),
        queries
            .route(
                "/v1/evaluation/{id}",
                "Show an evaluation",
                TABLES,
                (call, state) -> new EvaluationJson(state).full(find(call, state)))
            .taking("related"),
        queries.route(
            "/v1/evaluation/{id}/allocations",
            "List what an evaluation placed",
            AllocationRoutes.TABLES,
            EvaluationRoutes::placedBy));
  }

  /** By id, with the blocked ones. */
  static Stream<Stored<Evaluation>> all(State state) {
    return state.all(EVALUATIONS).stream()
        .flatMap(stored -> Blocked.beside(state, stored))
        .sorted(Comparator.comparing(stored -> stored.value().id()));
  }

  private static Object list(Request call, State state) {
    Predicate<String> namespaces = call.namespaces();
    String prefix = call.text("prefix", "");
    String job = call.text("job", "");
    String status = call.text("status", "");
    EvaluationJson json = new EvaluationJson(state);
    List<Stored<Evaluation>> found =
        all(state)
            .filter(stored -> stored.value().id().startsWith(prefix))
            .filter(stored -> namespaces.test(stored.value().job().namespace()))
            .filter(stored -> job.isEmpty() || job.equals(stored.value().job().id()))
            .filter(stored -> status.isEmpty() || status.equals(json.status(stored.value())))
            .toList();
    return Scope.page(call, found, Evaluation::id, json::full);
  }

  private static Stored<Evaluation> find(Request call, State state) {
    String id = call.path("id");
    Stored<Evaluation> found =
        state
            .get(EVALUATIONS, id)
            .or(() -> Blocked.find(state, id))
            .orElseThrow(() -> ApiException.notFound("eval", id));
    call.permit(found.value().job().namespace());
    return found;
  }

  private static Object placedBy(Request call, State state) {
    return state.allocationsOf(find(call, state).value().job()).stream()
        .filter(allocation -> allocation.value().evaluationId().equals(call.path("id")))
        .map(new AllocationJson(state, call.caller())::stub);
  }
}
