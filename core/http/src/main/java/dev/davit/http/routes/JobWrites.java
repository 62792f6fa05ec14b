package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.JobKey;
import dev.davit.store.Stored;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What can be done to a job that is stored. */
record JobWrites(Scheduler scheduler, Receipts receipts) implements RouteProvider {
  @Override
  public List<Route> routes() {
    String job = "/v1/job/{id...}";
    return List.of(
        Route.delete(job, Role.SUBMIT, "Stop a job, or purge it", this::stop).taking("purge"),
        Route.put(job + "/revert", Role.SUBMIT, "Submit an earlier version again", this::revert),
        Route.put(job + "/stable", Role.SUBMIT, "Mark a version as stable or not", this::stable),
        Route.put(job + "/scale", Role.SUBMIT, "Change a group's count", this::scale),
        Route.put(job + "/evaluate", Role.SUBMIT, "Evaluate a job again", this::evaluate),
        Route.put(job + "/periodic/force", Role.SUBMIT, "Launch a periodic job now", this::launch),
        Route.put(job + "/dispatch", Role.SUBMIT, "Launch a parameterized job", this::dispatch)
            .taking("idempotency_token"),
        Route.put(
                job + "/dispatch/payload",
                Role.SUBMIT,
                "Launch a parameterized job, with the body as its payload",
                call -> dispatch(call, Data.EMPTY, call.bytes()))
            .taking("idempotency_token"));
  }

  private Reply stop(Request call) {
    JobKey job = Scope.job(call);
    ApiException unknown = ApiException.notFound("job", job.id());
    if (!call.flag("purge", false)) {
      return receipts.evaluated(scheduler.stop(job).orElseThrow(() -> unknown));
    }
    long revision = scheduler.purge(job).orElseThrow(() -> unknown);
    return Receipts.reply(revision, Shape.of("JobModifyIndex", revision).and("EvalID", ""));
  }

  private Reply revert(Request call) {
    Data body = Scope.body(call, "JobID", "JobVersion", "EnforcePriorVersion");
    OptionalLong prior =
        body.has("EnforcePriorVersion")
            ? OptionalLong.of(body.number("EnforcePriorVersion"))
            : OptionalLong.empty();
    return receipts.evaluated(scheduler.revert(Scope.job(call, body), version(body), prior));
  }

  private Reply stable(Request call) {
    Data body = Scope.body(call, "JobID", "JobVersion", "Stable");
    return Receipts.written(
        scheduler.markStable(Scope.job(call, body), version(body), body.flag("Stable")));
  }

  private static long version(Data body) {
    if (!body.has("JobVersion")) {
      throw ApiException.badRequest("the body needs a number in its field \"JobVersion\"");
    }
    return whole(body, "JobVersion");
  }

  private Reply scale(Request call) {
    Data body = Scope.body(call, "Count", "Target", "Message", "Error", "Meta", "JobModifyIndex");
    JobKey job = Scope.job(call, body);
    Data target = body.block("Target");
    Scope.requireSame(call, target, "Job");
    if (target.text("Group").isEmpty()) {
      throw ApiException.badRequest("the body needs a group's name in \"Target.Group\"");
    }
    long index = body.number("JobModifyIndex");
    var request =
        new Scheduler.Scaling(
            target.text("Group"),
            body.has("Count") ? Optional.of(whole(body, "Count")) : Optional.empty(),
            body.text("Message"),
            body.flag("Error"),
            body.block("Meta"),
            index == 0 ? OptionalLong.empty() : OptionalLong.of(index));
    return receipts.evaluated(scheduler.scale(job, request));
  }

  private Reply evaluate(Request call) {
    Data body = Scope.body(call, "JobID", "EvalOptions");
    boolean reschedule = body.block("EvalOptions").flag("ForceReschedule");
    return receipts.evaluated(scheduler.evaluate(Scope.job(call, body), reschedule));
  }

  private Reply launch(Request call) {
    return receipts.evaluated(scheduler.launch(Scope.job(call, Scope.body(call, "JobID"))));
  }

  private Reply dispatch(Request call) {
    Data body = Scope.body(call, "JobID", "Payload", "Meta", "IdPrefixTemplate", "Priority");
    String encoded = body.text("Payload");
    byte[] payload;
    try {
      payload = Base64.getDecoder().decode(encoded.replace("\n", ""));
    } catch (IllegalArgumentException _) {
      throw ApiException.badRequest("field \"Payload\" must be base64");
    }
    return dispatch(call, body, payload);
  }

  private Reply dispatch(Request call, Data body, byte[] payload) {
    var request =
        new Scheduler.Dispatch(
            payload,
            body.textMap("Meta"),
            call.text("idempotency_token", ""),
            body.text("IdPrefixTemplate"),
            whole(body, "Priority"));
    Scheduler.Receipt receipt = scheduler.dispatch(Scope.job(call, body), request);
    JobKey child = receipt.evaluation().job();
    long created =
        receipts.store().state().job(child).map(Stored::createIndex).orElse(receipt.revision());
    return receipts.evaluated(
        receipt, Shape.of("DispatchedJobID", child.id()).and("JobCreateIndex", created));
  }

  private static int whole(Data body, String field) {
    long number = body.number(field);
    if (number < 0 || number > Integer.MAX_VALUE) {
      throw ApiException.badRequest(
          "field \"" + field + "\" must be from 0 to " + Integer.MAX_VALUE + ", not " + number);
    }
    return (int) number;
  }
}
