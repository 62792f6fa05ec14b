package dev.davit.hook.services;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.api.services.ServiceRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Restarts a task, as a failure, once a check has failed for as long as its limit allows. */
final class CheckRestart implements Calls.Listener {
  private record Watched(Service service, Check check) {
    Data policy() {
      return check.block().block("check_restart");
    }
  }

  private final TaskContext context;
  private final Registration registration;
  private final List<Watched> watched;
  private final long began = System.nanoTime();
  private final Map<String, Errand> countdowns = new HashMap<>();
  private final Map<String, CheckResult> failures = new ConcurrentHashMap<>();

  CheckRestart(TaskContext context, Registration registration) {
    this.context = context;
    this.registration = registration;
    this.watched = watchedIn(registration, context.task());
  }

  /** The registration, if a check of it can restart the task. */
  static List<Registration> ifItConcerns(Registration registration, Task task) {
    return watchedIn(registration, task).isEmpty() ? List.of() : List.of(registration);
  }

  private static List<Watched> watchedIn(Registration registration, Task task) {
    return registration.services().stream()
        .flatMap(service -> service.checks().stream().map(check -> new Watched(service, check)))
        .filter(one -> one.policy().number("limit") > 0)
        .filter(one -> registration.task().isPresent() || concerns(one, task))
        .toList();
  }

  /** A group's check that names no task fails while prestart tasks run, by no fault of theirs. */
  private static boolean concerns(Watched ofGroup, Task task) {
    String named = Blocks.taskOf(ofGroup.service().block(), ofGroup.check().block());
    return named.isEmpty() ? task.lifecycle().isEmpty() : named.equals(task.name());
  }

  void watch(PluginContext node) throws InterruptedException {
    try {
      Calls.followChecks(
          node.extension(ServiceRegistry.class, registration.provider()), registration, this);
    } finally {
      cancelAll();
    }
  }

  @Override
  public void results(Map<String, CheckResult> results) {
    for (Watched one : watched) {
      CheckResult result = results.get(one.check().id());
      // Withdrawing the group's services for one task's restart must not spare the next task.
      if (result == null || result.status().equals(CheckResult.PENDING)) {
        continue;
      }
      if (fails(one, result.status())) {
        failures.put(result.checkId(), result);
        countdowns.computeIfAbsent(result.checkId(), _ -> countDown(one));
      } else {
        Optional.ofNullable(countdowns.remove(result.checkId())).ifPresent(Errand::cancel);
      }
    }
  }

  /** A registry that is away says nothing against the task. */
  @Override
  public void unknown(String problem) {
    cancelAll();
  }

  private static boolean fails(Watched one, String status) {
    return status.equals(CheckResult.CRITICAL)
        || (status.equals(CheckResult.WARNING) && !one.policy().flag("ignore_warnings"));
  }

  private Errand countDown(Watched one) {
    Duration graceLeft = one.policy().duration("grace").minusNanos(System.nanoTime() - began);
    long moreFailures = Math.min(one.policy().number("limit") - 1, Integer.MAX_VALUE);
    return Errand.start(
        context::spawn,
        "check_restart",
        () -> {
          Thread.sleep(graceLeft);
          Thread.sleep(one.check().interval().multipliedBy(moreFailures));
          CheckResult last = Objects.requireNonNull(failures.get(one.check().id()));
          context.restartAsFailure(Standing.describe(one.service(), one.check(), last));
        });
  }

  private void cancelAll() {
    countdowns.values().forEach(Errand::cancel);
    countdowns.clear();
  }
}
