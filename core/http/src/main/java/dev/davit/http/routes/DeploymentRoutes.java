package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.DEPLOYMENTS;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.DeploymentJson;
import dev.davit.http.wire.JobJson;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Deployment;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deployments, and the ways to steer one. */
record DeploymentRoutes(Queries queries, Scheduler scheduler, Receipts receipts)
    implements RouteProvider {
  private static final List<Table<?>> TABLES = List.of(DEPLOYMENTS);

  @Override
  public List<Route> routes() {
    return List.of(
        queries.list(
            "/v1/deployments",
            "List deployments",
            TABLES,
            (call, state) ->
                Scope.list(
                    call, state, DEPLOYMENTS, Deployment::job, new DeploymentJson(state)::full)),
        queries.route(
            "/v1/deployment/{id}",
            "Show a deployment",
            TABLES,
            (call, state) -> new DeploymentJson(state).full(find(call, state))),
        queries.route(
            "/v1/deployment/allocations/{id}",
            "List a deployment's allocations",
            AllocationRoutes.TABLES,
            DeploymentRoutes::allocations),
        steer("promote", "Promote canaries", this::promote, "All", "Groups"),
        steer("fail", "Fail a deployment", (id, _) -> scheduler.fail(id)),
        steer(
            "pause",
            "Pause or resume a deployment",
            (id, body) -> scheduler.pause(id, body.flag("Pause")),
            "Pause"),
        steer(
            "allocation-health",
            "Declare allocations healthy or not",
            this::judge,
            "HealthyAllocationIDs",
            "UnhealthyAllocationIDs"));
  }

  private static Stored<Deployment> find(Request call, State state) {
    return Scope.record(call, state, DEPLOYMENTS, "deployment", Deployment::job);
  }

  private static Object allocations(Request call, State state) {
    Deployment deployment = find(call, state).value();
    return state.filedUnder(ALLOCATIONS, deployment.job()).stream()
        .filter(allocation -> allocation.value().rollout().deploymentId().equals(deployment.id()))
        .map(new AllocationJson(state, call.caller())::stub);
  }

  private Route steer(
      String verb,
      String summary,
      BiFunction<String, Data, Scheduler.Receipt> action,
      String... fields) {
    String[] all =
        Stream.concat(Stream.of("DeploymentID"), Stream.of(fields)).toArray(String[]::new);
    return Route.put(
        "/v1/deployment/" + verb + "/{id}",
        Role.SUBMIT,
        summary,
        call -> {
          State before = receipts.store().state();
          Deployment deployment = find(call, before).value();
          Data body = Scope.body(call, all);
          Scope.requireSame(call, body, "DeploymentID");
          Scheduler.Receipt receipt = action.apply(deployment.id(), body);
          return receipts.evaluated(
              receipt,
              Shape.of("DeploymentModifyIndex", receipt.revision())
                  .and("RevertedJobVersion", revertedTo(deployment, receipt, before)));
        });
  }

  /** A failed deployment reverts to the latest stable version before its own. */
  private static @Nullable Long revertedTo(
      Deployment deployment, Scheduler.Receipt receipt, State before) {
    if (receipt.evaluation().jobVersion() == deployment.jobVersion()) {
      return null;
    }
    return before.versionsOf(deployment.job()).reversed().stream()
        .map(Stored::value)
        .filter(version -> version.stable() && version.version() < deployment.jobVersion())
        .findFirst()
        .map(version -> JobJson.shownVersion(before, deployment.job(), version.version()))
        .orElse(null);
  }

  private Scheduler.Receipt promote(String id, Data body) {
    if (!body.flag("All") && body.texts("Groups").isEmpty()) {
      throw ApiException.badRequest("the body needs All or Groups");
    }
    return scheduler.promote(id, body.flag("All") ? Set.of() : Set.copyOf(body.texts("Groups")));
  }

  private Scheduler.Receipt judge(String id, Data body) {
    Map<String, Boolean> verdicts = new HashMap<>();
    body.texts("HealthyAllocationIDs").forEach(allocation -> verdicts.put(allocation, true));
    body.texts("UnhealthyAllocationIDs").forEach(allocation -> verdicts.put(allocation, false));
    if (verdicts.isEmpty()) {
      throw ApiException.badRequest("the body names no allocation");
    }
    return scheduler.setHealth(id, verdicts);
  }
}
