package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.DEPLOYMENTS;
import static dev.davit.store.Table.JOBS;
import static dev.davit.store.Table.NODES;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.store.AllocationRecord;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds ids of any kind by how they begin. */
record SearchRoutes(Store store) implements RouteProvider {
  private static final int MOST = 20;

  @Override
  public List<Route> routes() {
    return List.of(Route.put("/v1/search", Role.READ, "Find ids by a prefix", this::search));
  }

  private Reply search(Request call) {
    // The other fields are the options of a query, which Go's clients repeat in the body.
    Data body = call.body();
    String context = body.text("Context");
    State state = store.state();
    Map<String, Supplier<Stream<String>>> contexts = contexts(call, state);
    if (!context.equals("all") && !contexts.containsKey(context)) {
      throw ApiException.badRequest(
          "field \"Context\" must be all or one of " + String.join(", ", contexts.keySet()));
    }
    Shape matches = new Shape();
    Shape truncations = new Shape();
    contexts.keySet().removeIf(name -> !context.equals("all") && !context.equals(name));
    contexts.forEach(
        (name, ids) -> {
          List<String> found =
              ids.get().filter(id -> id.startsWith(body.text("Prefix"))).limit(MOST + 1).toList();
          matches.put(name, found.subList(0, Math.min(found.size(), MOST)));
          truncations.put(name, found.size() > MOST);
        });
    return Receipts.reply(
        state.revision(), Shape.of("Matches", matches).and("Truncations", truncations));
  }

  private static Map<String, Supplier<Stream<String>>> contexts(Request call, State state) {
    Predicate<String> namespaces = call.namespaces();
    Predicate<JobKey> listed = job -> namespaces.test(job.namespace());
    Map<String, Supplier<Stream<String>>> contexts = new TreeMap<>();
    contexts.put("jobs", () -> all(state, JOBS).map(JobRecord::key).filter(listed).map(JobKey::id));
    contexts.put(
        "allocs",
        () ->
            all(state, ALLOCATIONS).filter(it -> listed.test(it.job())).map(AllocationRecord::id));
    contexts.put(
        "evals",
        () ->
            EvaluationRoutes.all(state)
                .map(Stored::value)
                .filter(it -> listed.test(it.job()))
                .map(Evaluation::id));
    contexts.put(
        "deployment",
        () -> all(state, DEPLOYMENTS).filter(it -> listed.test(it.job())).map(Deployment::id));
    contexts.put("nodes", () -> all(state, NODES).map(NodeRecord::id));
    contexts.put("node_pools", () -> state.nodePools().stream().map(it -> it.value().name()));
    contexts.put(
        "namespaces",
        () ->
            state.namespaces().stream().map(it -> it.value().name()).filter(call.caller()::mayUse));
    return contexts;
  }

  private static <T> Stream<T> all(State state, Table<T> table) {
    return state.all(table).stream().map(Stored::value);
  }
}
