package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostic.Severity;
import dev.davit.hcl.Diagnostics;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;

/** Parsing, validating, submitting and stopping jobs. */
record JobWrites(JobReader reader, Scheduler scheduler, Store store) {
  List<Route> routes() {
    return List.of(
        Route.put("/v1/jobs/parse", Role.READ, "Turn a job file into JSON", this::parse),
        Route.put(
            "/v1/validate/job", Role.READ, "List a job's mistakes and warnings", this::validate),
        Route.put("/v1/jobs", Role.SUBMIT, "Submit a job", this::submit),
        Route.put("/v1/job/{id...}", Role.SUBMIT, "Submit a job under this id", this::submit),
        Route.delete("/v1/job/{id...}", Role.SUBMIT, "Stop a job, or purge it", this::stop)
            .taking("purge"));
  }

  private Reply parse(Request call) throws InterruptedException {
    return Reply.json(reader.parse(call.bodyWith("JobHCL", "Variables", "Canonicalize")));
  }

  private Reply validate(Request call) throws InterruptedException {
    Diagnostics diagnostics = new Diagnostics();
    var _ = reader.check(call, call.bodyWith("Job", "Namespace", "Region"), diagnostics);
    List<String> errors = messages(diagnostics, Severity.ERROR);
    return Reply.json(
        Shape.of("Error", String.join("\n", errors))
            .and("ValidationErrors", errors)
            .and("Warnings", lines(diagnostics, Severity.WARNING))
            .and("DriverConfigValidated", true));
  }

  private Reply submit(Request call) throws InterruptedException {
    // A submission is the job's source text, which has no bearing on what runs.
    Data body = call.bodyWith("Job", "Namespace", "Region", "Submission");
    Diagnostics diagnostics = new Diagnostics();
    Job job =
        reader
            .check(call, body, diagnostics)
            .orElseThrow(() -> ApiException.badRequest(lines(diagnostics, Severity.ERROR)));
    if (!call.path("id").isEmpty() && !call.path("id").equals(job.id())) {
      throw ApiException.badRequest(
          "the job's ID is \"" + job.id() + "\", but the path names \"" + call.path("id") + "\"");
    }
    try {
      return written(
          receipt(scheduler.register(job)).and("Warnings", lines(diagnostics, Severity.WARNING)));
    } catch (IllegalArgumentException e) {
      throw ApiException.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private Reply stop(Request call) {
    JobKey job = Scope.job(call);
    if (call.flag("purge", false)) {
      long revision =
          scheduler.purge(job).orElseThrow(() -> ApiException.notFound("job", job.id()));
      return written(Shape.of("Index", revision).and("JobModifyIndex", revision).and("EvalID", ""));
    }
    return written(
        receipt(scheduler.stop(job).orElseThrow(() -> ApiException.notFound("job", job.id()))));
  }

  private Shape receipt(Scheduler.Receipt receipt) {
    Evaluation evaluation = receipt.evaluation();
    long created =
        store
            .state()
            .get(Table.JOB_VERSIONS, JobVersion.key(evaluation.job(), evaluation.jobVersion()))
            .map(Stored::createIndex)
            .orElse(receipt.revision());
    return Shape.of("Index", receipt.revision())
        .and("EvalID", evaluation.id())
        .and("EvalCreateIndex", created)
        .and("JobModifyIndex", created);
  }

  private static Reply written(Shape reply) {
    return Reply.json(reply).withHeader("X-Nomad-Index", String.valueOf(reply.get("Index")));
  }

  private static String lines(Diagnostics diagnostics, Severity severity) {
    return String.join("\n", messages(diagnostics, severity));
  }

  /** Without positions, which would point into JSON that the user may never have seen. */
  private static List<String> messages(Diagnostics diagnostics, Severity severity) {
    return diagnostics.all().stream()
        .filter(diagnostic -> diagnostic.severity() == severity)
        .map(Diagnostic::message)
        .toList();
  }
}
