package dev.davit.hook.services.registry;

import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import java.time.Instant;

/**
 * Where a check stands, after its thresholds.
 *
 * @param streak how many runs in a row have succeeded; if negative, have failed
 */
record Verdict(Check check, String status, long streak, Outcome last, Instant time) {
  static Verdict first(Check check, String status, Instant now) {
    return new Verdict(check, status, 0, Outcome.of(check, status, ""), now);
  }

  /** As in Consul, a run that ends in a warning counts as a success. */
  Verdict after(Outcome run, Instant now) {
    String found = run.result().status();
    if (!found.equals(CheckResult.CRITICAL)) {
      long successes = Math.max(streak, 0) + 1;
      // What is only sinking from passing to a warning has nothing to prove.
      boolean enough =
          successes >= threshold("success_before_passing") || status.equals(CheckResult.PASSING);
      return new Verdict(check, enough ? found : status, successes, run, now);
    }
    long failures = Math.max(-streak, 0) + 1;
    long beforeWarning = threshold("failures_before_warning");
    String next = status;
    if (failures >= threshold("failures_before_critical")) {
      next = CheckResult.CRITICAL;
    } else if (beforeWarning > 0 && failures >= beforeWarning && isGoodEnough()) {
      next = CheckResult.WARNING;
    }
    return new Verdict(check, next, -failures, run, now);
  }

  private long threshold(String name) {
    return check.block().number(name);
  }

  boolean isGoodEnough() {
    return status.equals(CheckResult.PASSING) || status.equals(CheckResult.WARNING);
  }

  CheckResult result() {
    return CheckResult.of(check.id(), status, last.result().output());
  }

  Data json(Registration owner, Service service) {
    return Data.builder()
        .put("ID", check.id())
        .put("Check", check.name())
        .put("Group", owner.allocationName())
        .put("Task", owner.task().orElse(null))
        .put("Service", service.name())
        .put("Mode", check.block().text("on_update").equals("ignore") ? "readiness" : "healthiness")
        .put("Status", nomadsStatus())
        .put("StatusCode", last.httpStatus() == 0 ? null : last.httpStatus())
        .put("Output", last.result().output())
        .put("Timestamp", time.getEpochSecond())
        .build();
  }

  private String nomadsStatus() {
    return switch (status) {
      case CheckResult.PASSING -> "success";
      case CheckResult.CRITICAL -> "failure";
      default -> status;
    };
  }
}
