package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.DEPLOYMENTS;
import static dev.davit.store.Table.EVALUATIONS;
import static dev.davit.store.Table.JOBS;
import static dev.davit.store.Table.JOB_VERSIONS;
import static dev.davit.store.Table.SCALING;
import static dev.davit.store.Table.STATUSES;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.job.Job;
import dev.davit.http.server.Filter;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.Blocked;
import dev.davit.http.wire.DeploymentJson;
import dev.davit.http.wire.EvaluationJson;
import dev.davit.http.wire.JobJson;
import dev.davit.http.wire.PlanJson;
import dev.davit.http.wire.ScaleJson;
import dev.davit.http.wire.Secrets;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Diff;
import dev.davit.store.Deployment;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jobs, and what is filed under them. */
record JobReads(Queries queries) implements RouteProvider {
  static final List<Table<?>> SUMMARIZED = List.of(JOBS, EVALUATIONS, ALLOCATIONS, STATUSES);
  private static final List<Table<?>> VERSIONS = List.of(JOBS, JOB_VERSIONS);
  private static final String JOB = "/v1/job/{id...}";

  @Override
  public List<Route> routes() {
    return List.of(
        // A job's meta is always listed, as "meta" asks.
        queries.list("/v1/jobs", "List jobs", SUMMARIZED, JobReads::list).taking("meta"),
        queries.route(JOB, "Show a job", VERSIONS, JobReads::job),
        queries.route(JOB + "/summary", "Count a job's allocations", SUMMARIZED, JobReads::summary),
        queries
            .route(JOB + "/versions", "List a job's versions", VERSIONS, JobReads::versions)
            .taking("diffs", "diff_version"),
        queries.route(
            JOB + "/scale",
            "Show a job's counts and their history",
            List.of(JOBS, ALLOCATIONS, STATUSES, SCALING),
            (call, state) -> new ScaleJson(state).status(Scope.head(call, state))),
        queries
            .route(
                JOB + "/allocations",
                "List a job's allocations",
                AllocationRoutes.TABLES,
                JobReads::allocations)
            .taking("all"),
        queries.route(
            JOB + "/evaluations",
            "List a job's evaluations",
            List.of(EVALUATIONS),
            JobReads::evaluations),
        queries
            .route(
                JOB + "/deployments",
                "List a job's deployments",
                List.of(DEPLOYMENTS),
                JobReads::deployments)
            .taking("all"),
        queries.route(
            JOB + "/deployment",
            "Show a job's latest deployment",
            List.of(DEPLOYMENTS),
            (call, state) -> deployments(call, state).findFirst().orElse(null)));
  }

  private static Object list(Request call, State state) {
    return list(call, state, _ -> true);
  }

  static Stream<Shape> list(Request call, State state, Predicate<Job> wanted) {
    Predicate<String> namespaces = call.namespaces();
    String prefix = call.text("prefix", "");
    List<Stored<JobRecord>> jobs = new ArrayList<>();
    for (Stored<JobRecord> head : state.all(JOBS)) {
      JobKey key = head.value().key();
      if (namespaces.test(key.namespace())
          && key.id().startsWith(prefix)
          && wanted.test(state.latestVersion(key).orElseThrow().value().job())) {
        jobs.add(head);
      }
    }
    JobJson json = new JobJson(state, call.caller());
    // The filter is of whole jobs, though the list is of stubs.
    return call
        .page(Filter.apply(call, jobs, json::latest), job -> job.value().key().toString())
        .stream()
        .map(json::stub);
  }

  private static Object job(Request call, State state) {
    return new JobJson(state, call.caller()).latest(Scope.head(call, state));
  }

  private static Object summary(Request call, State state) {
    return new JobJson(state, call.caller()).summary(Scope.head(call, state));
  }

  private static Object versions(Request call, State state) {
    JobRecord head = Scope.head(call, state).value();
    List<Stored<JobVersion>> versions = state.versionsOf(head.key()).reversed();
    Shape json =
        Shape.of("Versions", versions.stream().map(new JobJson(state, call.caller())::full));
    boolean fixedBase = !call.text("diff_version", "").isEmpty();
    if (!call.flag("diffs", fixedBase)) {
      return json.and("Diffs", null);
    }
    List<JobVersion> shown =
        versions.stream().map(version -> Secrets.shownTo(call.caller(), version.value())).toList();
    if (!fixedBase) {
      return json.and(
          "Diffs",
          IntStream.range(1, shown.size()).mapToObj(i -> diff(shown.get(i), shown.get(i - 1))));
    }
    JobVersion base =
        shown.stream()
            .filter(version -> head.shown(version.version()) == call.count("diff_version"))
            .findFirst()
            .orElseThrow(() -> ApiException.notFound("version", call.text("diff_version", "")));
    return json.and("Diffs", shown.stream().map(version -> diff(base, version)));
  }

  private static Shape diff(JobVersion before, JobVersion after) {
    return PlanJson.diff(Diff.between(Optional.of(before), after));
  }

  private static Object allocations(Request call, State state) {
    JobKey job = Scope.job(call);
    return (call.flag("all", false) ? state.filedUnder(ALLOCATIONS, job) : state.allocationsOf(job))
        .stream().map(new AllocationJson(state, call.caller())::stub);
  }

  private static Object evaluations(Request call, State state) {
    return state.evaluationsOf(Scope.job(call)).stream()
        .flatMap(stored -> Blocked.beside(state, stored))
        .map(new EvaluationJson(state)::full);
  }

  /** Newest first. */
  private static Stream<Shape> deployments(Request call, State state) {
    JobKey job = Scope.job(call);
    List<Stored<Deployment>> deployments =
        call.flag("all", false) ? state.filedUnder(DEPLOYMENTS, job) : state.deploymentsOf(job);
    return deployments.reversed().stream()
        .sorted(Comparator.comparingLong(stored -> -stored.createIndex()))
        .map(new DeploymentJson(state)::full);
  }
}
