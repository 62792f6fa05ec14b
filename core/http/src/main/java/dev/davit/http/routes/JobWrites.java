package dev.davit.http.routes;

import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostic.Severity;
import dev.davit.hcl.Diagnostics;
import dev.davit.http.server.Access;
import dev.davit.http.server.ApiException;
import dev.davit.http.server.Body;
import dev.davit.http.server.Call;
import dev.davit.http.server.Reply;
import dev.davit.http.server.Route;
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
        Route.put("/v1/jobs/parse", Access.READ, this::parse),
        Route.put("/v1/validate/job", Access.READ, this::validate),
        Route.put("/v1/jobs", Access.SUBMIT, this::submit),
        Route.put("/v1/job/{id...}", Access.SUBMIT, this::submit),
        Route.delete("/v1/job/{id...}", Access.SUBMIT, this::stop).taking("purge"));
  }

  private Reply parse(Call call) throws InterruptedException {
    return Reply.json(reader.parse(call.body("JobHCL", "Variables", "Canonicalize")));
  }

  private Reply validate(Call call) throws InterruptedException {
    Diagnostics diagnostics = new Diagnostics();
    var _ = reader.check(call, call.body("Job", "Namespace", "Region"), diagnostics);
    List<String> errors = messages(diagnostics, Severity.ERROR);
    return Reply.json(
        Shape.of("Error", String.join("\n", errors))
            .and("ValidationErrors", errors)
            .and("Warnings", lines(diagnostics, Severity.WARNING))
            .and("DriverConfigValidated", true));
  }

  private Reply submit(Call call) throws InterruptedException {
    // A submission is the job's source text, which has no bearing on what runs.
    Body body = call.body("Job", "Namespace", "Region", "Submission");
    Diagnostics diagnostics = new Diagnostics();
    Job job =
        reader
            .check(call, body, diagnostics)
            .orElseThrow(() -> ApiException.badRequest(lines(diagnostics, Severity.ERROR)));
    if (!call.id().isEmpty() && !call.id().equals(job.id())) {
      throw ApiException.badRequest(
          "the job's ID is \"" + job.id() + "\", but the path names \"" + call.id() + "\"");
    }
    try {
      return Reply.json(
          receipt(call, scheduler.register(job))
              .and("Warnings", lines(diagnostics, Severity.WARNING)));
    } catch (IllegalArgumentException e) {
      throw ApiException.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private Reply stop(Call call) {
    JobKey job = Scope.job(call);
    if (call.flag("purge", false)) {
      long revision =
          scheduler.purge(job).orElseThrow(() -> ApiException.notFound("job", job.id()));
      return Reply.json(written(call, revision).and("JobModifyIndex", revision).and("EvalID", ""));
    }
    return Reply.json(
        receipt(
            call, scheduler.stop(job).orElseThrow(() -> ApiException.notFound("job", job.id()))));
  }

  private Shape receipt(Call call, Scheduler.Receipt receipt) {
    Evaluation evaluation = receipt.evaluation();
    long created =
        store
            .state()
            .get(Table.JOB_VERSIONS, JobVersion.key(evaluation.job(), evaluation.jobVersion()))
            .map(Stored::createIndex)
            .orElse(receipt.revision());
    return written(call, receipt.revision())
        .and("EvalID", evaluation.id())
        .and("EvalCreateIndex", created)
        .and("JobModifyIndex", created);
  }

  private static Shape written(Call call, long revision) {
    call.header("X-Nomad-Index", revision);
    return Shape.of("Index", revision);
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
