package dev.davit.http.routes;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.EVALUATIONS;
import static dev.davit.store.Table.JOBS;
import static dev.davit.store.Table.STATUSES;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.api.http.Route;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.EvaluationJson;
import dev.davit.http.wire.JobJson;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.function.Predicate;

/** Jobs, and what is filed under them. */
record JobReads(Queries queries) {
  List<Route> routes() {
    List<Table<?>> summarized = List.of(JOBS, EVALUATIONS, ALLOCATIONS, STATUSES);
    return List.of(
        // A job's meta is always listed, as "meta" asks.
        queries.list("/v1/jobs", "List jobs", summarized, JobReads::list).taking("meta"),
        queries.route("/v1/job/{id...}", "Show a job", List.of(JOBS), JobReads::job),
        queries.route(
            "/v1/job/{id...}/summary", "Count a job's allocations", summarized, JobReads::summary),
        queries
            .route(
                "/v1/job/{id...}/allocations",
                "List a job's allocations",
                AllocationReads.TABLES,
                JobReads::allocations)
            .taking("all"),
        queries.route(
            "/v1/job/{id...}/evaluations",
            "List a job's evaluations",
            List.of(EVALUATIONS),
            JobReads::evaluations),
        // The scheduler makes no deployments, and a job that has none answers null.
        queries.route(
            "/v1/job/{id...}/deployment",
            "Show a job's latest deployment",
            List.of(JOBS),
            (_, _) -> null));
  }

  private static Object list(Request call, State state) {
    Predicate<JobKey> listed = Scope.listed(call);
    String prefix = call.text("prefix", "");
    List<Stored<JobRecord>> jobs =
        state.all(JOBS).stream()
            .filter(job -> listed.test(job.value().key()))
            .filter(job -> job.value().key().id().startsWith(prefix))
            .toList();
    return call.page(jobs, job -> job.value().key().toString()).stream()
        .map(new JobJson(state)::stub);
  }

  private static Object job(Request call, State state) {
    return new JobJson(state)
        .full(
            state
                .latestVersion(Scope.job(call))
                .orElseThrow(() -> ApiException.notFound("job", call.path("id"))));
  }

  private static Object summary(Request call, State state) {
    return new JobJson(state)
        .summary(
            state
                .job(Scope.job(call))
                .orElseThrow(() -> ApiException.notFound("job", call.path("id"))));
  }

  private static Object allocations(Request call, State state) {
    JobKey job = Scope.job(call);
    return (call.flag("all", false) ? state.filedUnder(ALLOCATIONS, job) : state.allocationsOf(job))
        .stream().map(new AllocationJson(state)::stub);
  }

  private static Object evaluations(Request call, State state) {
    return state.evaluationsOf(Scope.job(call)).stream().map(new EvaluationJson(state)::full);
  }
}
