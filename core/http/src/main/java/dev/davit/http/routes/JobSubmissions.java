package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.job.Job;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostic.Severity;
import dev.davit.hcl.Diagnostics;
import dev.davit.http.wire.PlanJson;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import java.util.List;
import java.util.OptionalLong;

/** The routes that take a whole job. */
record JobSubmissions(JobReader reader, Scheduler scheduler, Receipts receipts)
    implements RouteProvider {
  @Override
  public List<Route> routes() {
    return List.of(
        Route.put("/v1/jobs/parse", Role.READ, "Turn a job file into JSON", this::parse),
        Route.put("/v1/validate/job", Role.READ, "List a job's mistakes", this::validate),
        Route.put("/v1/jobs", Role.SUBMIT, "Submit a job", this::submit),
        Route.put("/v1/job/{id...}", Role.SUBMIT, "Submit a job under this id", this::submit),
        Route.put("/v1/job/{id...}/plan", Role.SUBMIT, "Show what a job would do", this::plan));
  }

  private Reply parse(Request call) throws InterruptedException {
    return Reply.json(
        reader.parse(call.bodyWith("JobHCL", "Variables", "Canonicalize", "Validate")));
  }

  private Reply validate(Request call) throws InterruptedException {
    Diagnostics diagnostics = new Diagnostics();
    var _ = reader.check(call, Scope.body(call, "Job"), diagnostics);
    List<String> errors = messages(diagnostics, Severity.ERROR);
    return Reply.json(
        Shape.of("Error", String.join("\n", errors))
            .and("ValidationErrors", errors)
            .and("Warnings", lines(diagnostics, Severity.WARNING))
            .and("DriverConfigValidated", true));
  }

  private Reply submit(Request call) throws InterruptedException {
    // The submission is the job's source with its variables, which may be secrets: it is not kept.
    Data body =
        Scope.body(call, "Job", "Submission", "EnforceIndex", "JobModifyIndex", "PreserveCounts");
    OptionalLong index =
        body.flag("EnforceIndex")
            ? OptionalLong.of(body.number("JobModifyIndex"))
            : OptionalLong.empty();
    var how = new Scheduler.Submission(index, body.flag("PreserveCounts"));
    Diagnostics diagnostics = new Diagnostics();
    Scheduler.Receipt receipt = scheduler.register(job(call, body, diagnostics), how);
    return receipts.evaluated(receipt, Shape.of("Warnings", lines(diagnostics, Severity.WARNING)));
  }

  private Reply plan(Request call) throws InterruptedException {
    Data body = Scope.body(call, "Job", "Diff");
    Diagnostics diagnostics = new Diagnostics();
    Shape plan = PlanJson.forecast(scheduler.plan(job(call, body, diagnostics)), body.flag("Diff"));
    return Reply.json(plan.and("Warnings", lines(diagnostics, Severity.WARNING)));
  }

  private Job job(Request call, Data body, Diagnostics diagnostics) throws InterruptedException {
    Job job =
        reader
            .check(call, body, diagnostics)
            .orElseThrow(() -> ApiException.badRequest(lines(diagnostics, Severity.ERROR)));
    Scope.requireSame(call, Data.EMPTY.with("the job's ID", job.id()), "the job's ID");
    return job;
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
