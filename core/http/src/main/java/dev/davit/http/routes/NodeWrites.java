package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Bodies;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Drains, eligibility, and forgetting a node. */
record NodeWrites(Scheduler scheduler) implements RouteProvider {
  @Override
  public List<Route> routes() {
    return List.of(
        Route.put("/v1/node/{id}/drain", Role.ADMIN, "Begin or end a node's drain", this::drain),
        Route.put(
            "/v1/node/{id}/eligibility",
            Role.ADMIN,
            "Say whether a node takes new allocations",
            this::eligibility),
        Route.put(
            "/v1/node/{id}/purge",
            Role.ADMIN,
            "Forget a node that is down",
            call -> written(scheduler.purgeNode(call.path("id")))));
  }

  private Reply drain(Request call) {
    Data body = call.bodyWith("NodeID", "DrainSpec", "MarkEligible", "Meta");
    Scope.requireSame(call, body, "NodeID");
    if (!body.has("DrainSpec")) {
      return written(
          scheduler.cancelDrain(call.path("id"), body.flag("MarkEligible"), body.textMap("Meta")));
    }
    Data spec = Bodies.select(body.block("DrainSpec"), "Deadline", "IgnoreSystemJobs");
    // Zero is no deadline, and one below zero has passed.
    long nanos = spec.number("Deadline");
    Optional<Duration> deadline =
        nanos == 0 ? Optional.empty() : Optional.of(Duration.ofNanos(Math.max(0, nanos)));
    return written(
        scheduler.drain(
            call.path("id"),
            new Scheduler.Draining(deadline, spec.flag("IgnoreSystemJobs"), body.textMap("Meta"))));
  }

  private Reply eligibility(Request call) {
    Data body = call.bodyWith("NodeID", "Eligibility");
    Scope.requireSame(call, body, "NodeID");
    String word = body.text("Eligibility");
    if (!List.of("eligible", "ineligible").contains(word)) {
      throw ApiException.badRequest("field \"Eligibility\" must be \"eligible\" or \"ineligible\"");
    }
    return written(scheduler.setEligible(call.path("id"), word.equals("eligible")));
  }

  private static Reply written(long revision) {
    return Receipts.reply(
        revision,
        Shape.of("NodeModifyIndex", revision).and("EvalIDs", null).and("EvalCreateIndex", 0));
  }
}
