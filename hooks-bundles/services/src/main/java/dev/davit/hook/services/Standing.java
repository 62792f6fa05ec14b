package dev.davit.hook.services;

import dev.davit.api.EventTypes;
import dev.davit.api.hook.HookContext;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.api.services.ServiceRegistry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tells the core how an owner's services stand: for its deployment, and for whoever asks why. */
final class Standing {
  private static final String GATE = "services";
  private static final int LONGEST_EXCERPT = 200;
  private static final int MOST_CHECKS_NAMED = 3;

  private final HookContext context;
  private Errand watch = Errand.NONE;

  Standing(HookContext context) {
    this.context = context;
  }

  /** Not healthy until further notice. */
  synchronized void hold() {
    watch.cancel();
    context.reportCheck(GATE, false);
  }

  /** Nothing is listed, so there is nothing to wait for. */
  synchronized void release() {
    watch.cancel();
    context.reportCheck(GATE, true);
    context.reportTrouble("");
  }

  synchronized void follow(ServiceRegistry registry, Registration registration, Courier courier) {
    watch.cancel();
    watch =
        Errand.start(
            context::spawn,
            "checks of " + registration.owner(),
            () -> {
              awaitListing(registration, courier);
              Map<Check, Service> checks = Calls.persist(() -> checksOf(registry, registration));
              if (checks.isEmpty()) {
                report(true, "");
              } else {
                Calls.followChecks(registry, registration, new Judge(registration, checks));
              }
            });
  }

  private static Map<Check, Service> checksOf(ServiceRegistry registry, Registration registration)
      throws Exception {
    Map<Check, Service> checks = new LinkedHashMap<>();
    for (Service service : registration.services()) {
      service.checks().forEach(check -> checks.put(check, service));
      registry.addedChecks(service).forEach(check -> checks.put(check, service));
    }
    return checks;
  }

  private void awaitListing(Registration registration, Courier courier)
      throws InterruptedException {
    Optional<String> problem = courier.awaitTry();
    if (problem.isPresent()) {
      String text =
          sentence(
              "Its services are not registered with %s yet, which is being retried: %s"
                  .formatted(registration.provider(), problem.get()));
      report(false, text);
      context.emit(EventTypes.TASK_SETUP, text);
      courier.awaitDelivery();
    }
  }

  private synchronized void report(boolean healthy, String trouble) throws InterruptedException {
    Errand.endIfCancelled();
    context.reportCheck(GATE, healthy);
    context.reportTrouble(trouble);
  }

  static String sentence(String text) {
    return text.endsWith(".") ? text : text + ".";
  }

  private final class Judge implements Calls.Listener {
    private final Registration registration;
    private final Map<Check, Service> checks;

    Judge(Registration registration, Map<Check, Service> checks) {
      this.checks = checks;
      this.registration = registration;
    }

    @Override
    public void results(Map<String, CheckResult> results) throws InterruptedException {
      boolean healthy = true;
      List<String> troubles = new ArrayList<>();
      for (Check check : checks.keySet()) {
        CheckResult result =
            results.getOrDefault(check.id(), CheckResult.of(check.id(), CheckResult.PENDING, ""));
        healthy &= letsUpdatePass(check, result.status());
        if (!result.status().equals(CheckResult.PASSING) && troubles.size() < MOST_CHECKS_NAMED) {
          troubles.add(describe(Objects.requireNonNull(checks.get(check)), check, result));
        }
      }
      report(healthy, String.join(" ", troubles));
    }

    @Override
    public void unknown(String problem) throws InterruptedException {
      report(
          false,
          sentence("Its checks cannot be read from " + registration.provider() + ": " + problem));
    }
  }

  private static boolean letsUpdatePass(Check check, String status) {
    return switch (check.block().text("on_update")) {
      case "ignore" -> true;
      case "ignore_warnings" ->
          status.equals(CheckResult.PASSING) || status.equals(CheckResult.WARNING);
      default -> status.equals(CheckResult.PASSING);
    };
  }

  static String describe(Service service, Check check, CheckResult result) {
    String output = result.output().replaceAll("[\\s\\p{Cc}]+", " ").strip();
    if (output.codePointCount(0, output.length()) > LONGEST_EXCERPT) {
      output = output.substring(0, output.offsetByCodePoints(0, LONGEST_EXCERPT)) + "...";
    }
    // A name that the user did not choose says nothing, and has quotes of its own.
    String which =
        check.name().equals(Blocks.usualCheckName(service.name()))
            ? "The " + check.type() + " check"
            : "Check \"" + check.name() + "\"";
    return sentence(
        "%s of service \"%s\" is %s%s"
            .formatted(
                which, service.name(), result.status(), output.isEmpty() ? "" : ": " + output));
  }
}
