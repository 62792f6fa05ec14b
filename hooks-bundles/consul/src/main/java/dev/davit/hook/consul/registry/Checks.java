package dev.davit.hook.consul.registry;

import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Scope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/** Carries the results of scripts to Consul, and those of all checks back. */
final class Checks {
  /** The agent's API has no blocking query for its checks. */
  private static final Duration POLL = Duration.ofMillis(500);

  private record Reading(Data checks, long atNanos) {}

  /** How many runs in a row have passed, or failed. */
  private record Streak(boolean passing, long length) {}

  private final Consul consul;
  private final Names names;
  private final Wishes wishes;
  private final ReentrantLock reading = new ReentrantLock();
  private final Map<Scope, Reading> readings = new HashMap<>();
  private final Map<String, Streak> streaks = new ConcurrentHashMap<>();

  Checks(Consul consul, Names names, Wishes wishes) {
    this.consul = consul;
    this.names = names;
    this.wishes = wishes;
  }

  void report(CheckResult result) throws ConsulException, InterruptedException {
    Set<String> known = new HashSet<>();
    for (Wish wish : wishes.all()) {
      for (Check check : wish.registration().checks()) {
        known.add(check.id());
        if (check.id().equals(result.checkId())) {
          update(check, wish.scope(), result);
        }
      }
    }
    streaks.keySet().retainAll(known);
  }

  private void update(Check check, Scope scope, CheckResult result)
      throws ConsulException, InterruptedException {
    String id = names.ofCheck(check.id());
    // A result that does not count yet must still keep the check from expiring.
    String status = counts(check, result) ? result.status() : read(scope).block(id).text("Status");
    if (!status.isEmpty() && !status.equals(CheckResult.PENDING)) {
      Data body = Data.of(Map.of("Status", status, "Output", result.output()));
      consul.send(Call.put("agent/check/update/" + id, body).in(scope));
    }
  }

  /** Consul applies thresholds only to the checks that it runs itself. */
  private boolean counts(Check check, CheckResult result) {
    boolean passing = !result.status().equals(CheckResult.CRITICAL);
    Streak last = streaks.get(check.id());
    long length = last != null && last.passing() == passing ? last.length() + 1 : 1;
    streaks.put(check.id(), new Streak(passing, length));
    return length
        >= check.block().number(passing ? "success_before_passing" : "failures_before_critical");
  }

  List<CheckResult> await(Registration registration, List<CheckResult> seen)
      throws ConsulException, InterruptedException {
    Scope scope = Scope.of(registration.providerBlock(), consul.settings());
    List<Check> checks = new ArrayList<>(registration.checks());
    registration.services().forEach(service -> checks.addAll(ProxyDefinition.addedChecks(service)));
    while (true) {
      Data listed = read(scope);
      List<CheckResult> results = new ArrayList<>();
      for (Check check : checks) {
        Data found = listed.block(names.ofCheck(check.id()));
        if (!found.isEmpty()) {
          results.add(CheckResult.of(check.id(), statusOf(found), outputOf(check, found)));
        }
      }
      if (!verdicts(results).equals(verdicts(seen))) {
        return results;
      }
      Thread.sleep(POLL);
    }
  }

  /**
   * Consul also calls a check critical that it has not run yet, as after its own restart, and a
   * script that it has not heard of. Neither is a reason to restart a task.
   */
  private static String statusOf(Data listed) {
    String output = listed.text("Output");
    boolean unjudged = output.isEmpty() || output.startsWith("TTL expired");
    return unjudged && listed.text("Status").equals(CheckResult.CRITICAL)
        ? CheckResult.PENDING
        : listed.text("Status");
  }

  /** Consul quotes the URL, whose query may hold a secret. */
  private static String outputOf(Check check, Data listed) {
    String path = check.path();
    String query = path.contains("?") ? path.substring(path.indexOf('?')) : "";
    return listed.text("Output").replace(query, "");
  }

  /** Without what differs from one run to the next: a body, a time, or a client's port. */
  private static String faultOf(CheckResult result) {
    return result.status().equals(CheckResult.PASSING)
        ? ""
        : result.output().replaceAll("(?s)(\n| Output: ).*|\\d{4,}", "");
  }

  private static Set<String> verdicts(List<CheckResult> results) {
    return results.stream()
        .map(result -> result.checkId() + " " + result.status() + " " + faultOf(result))
        .collect(Collectors.toSet());
  }

  /** One call serves all who ask at about the same time. */
  private Data read(Scope scope) throws ConsulException, InterruptedException {
    reading.lockInterruptibly();
    try {
      Reading last = readings.get(scope);
      if (last == null || System.nanoTime() - last.atNanos() >= POLL.toNanos()) {
        last = new Reading(Listed.readChecks(consul, scope), System.nanoTime());
        readings.put(scope, last);
      }
      return last.checks();
    } finally {
      reading.unlock();
    }
  }
}
