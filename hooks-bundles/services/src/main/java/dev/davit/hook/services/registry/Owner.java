package dev.davit.hook.services.registry;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.services.Errand;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The services of one task or group: runs their checks, and keeps the store in line. Its own record
 * holds the registration and each check's status, so that a successor starts where it left off and
 * unlists nothing. Only a change of status is written, not each run.
 */
final class Owner {
  private final PluginContext context;
  private final Map<String, Errand> probes = new HashMap<>();

  /** Changed only under the lock, and read without it, since a write to the store may hang. */
  private final Map<String, Verdict> verdicts = new ConcurrentHashMap<>();

  private volatile Registration registration;
  private boolean unwritten;
  private boolean closed;

  Owner(PluginContext context, Registration registration) {
    this.context = context;
    this.registration = registration.withServices(List.of());
  }

  static String keysOn(String nodeId) {
    return "owner/" + nodeId + "/";
  }

  static Owner restored(PluginContext context, Data saved) {
    Registration registration = new Registration(saved.block("registration"));
    Owner owner = new Owner(context, registration);
    owner.adopt(registration, saved.textMap("statuses"));
    return owner;
  }

  Registration registration() {
    return registration;
  }

  boolean has(String checkId) {
    return verdicts.containsKey(checkId);
  }

  synchronized void replace(Registration next) throws PluginException {
    adopt(next, Map.of());
    write();
  }

  private synchronized void adopt(Registration next, Map<String, String> statuses) {
    Set<String> gone = new HashSet<>(verdicts.keySet());
    for (Check check : next.checks()) {
      if (!gone.remove(check.id())) {
        begin(check, statuses.getOrDefault(check.id(), ""));
      }
    }
    for (String id : gone) {
      verdicts.remove(id);
      Optional.ofNullable(probes.remove(id)).ifPresent(Errand::cancel);
    }
    registration = next;
    notifyAll();
  }

  private void begin(Check check, String saved) {
    String initial = check.block().text("initial_status");
    String status =
        Stream.of(saved, initial)
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse(CheckResult.PENDING);
    Verdict first = Verdict.first(check, status, context.clock().instant());
    verdicts.put(check.id(), first);
    if (!check.type().equals(Check.SCRIPT)) {
      // A good initial status would mean nothing if a run overruled it at once.
      Duration delay = saved.isEmpty() && first.isGoodEnough() ? check.interval() : Duration.ZERO;
      probes.put(
          check.id(),
          Errand.start(context::spawn, "check " + check.id(), () -> repeat(check, delay)));
    }
  }

  private void repeat(Check check, Duration delay) throws InterruptedException {
    Probe probe = new Probe(context, check);
    Thread.sleep(delay);
    while (true) {
      long began = System.nanoTime();
      take(probe.run());
      Thread.sleep(check.interval().minusNanos(System.nanoTime() - began));
    }
  }

  synchronized void take(Outcome outcome) throws InterruptedException {
    Errand.endIfCancelled();
    Verdict before = verdicts.get(outcome.result().checkId());
    if (before == null) {
      return;
    }
    Verdict after = before.after(outcome, context.clock().instant());
    verdicts.put(after.check().id(), after);
    notifyAll();
    if (unwritten || !after.status().equals(before.status())) {
      try {
        write();
      } catch (PluginException _) {
        // The store is away. The next run tries again.
      }
    }
  }

  private void write() throws PluginException {
    unwritten = true;
    Records records = context.records();
    String ownKey = keysOn(context.node().id()) + registration.owner();
    Map<String, Data> wanted = records(ownKey);
    Set<String> keys = new HashSet<>(wanted.keySet());
    keys.add(ownKey);
    records.get(ownKey).ifPresent(own -> keys.addAll(own.value().texts("keys")));
    Changes changes = Changes.NONE;
    for (String key : keys) {
      Data value = wanted.get(key);
      if (!records.get(key).map(Entry::value).equals(Optional.ofNullable(value))) {
        changes = value == null ? changes.delete(key) : changes.put(key, value);
      }
    }
    if (!changes.writes().isEmpty()) {
      records.commit(changes);
    }
    unwritten = false;
  }

  /** All that the store should hold, by key. */
  private Map<String, Data> records(String ownKey) {
    Map<String, Data> wanted = new TreeMap<>();
    for (Service service : registration.services()) {
      boolean healthy = verdictsOf(service).allMatch(Verdict::isGoodEnough);
      Instance instance = Instance.of(context.node(), registration, service, healthy);
      wanted.put(instance.key(), instance.data());
    }
    if (!wanted.isEmpty()) {
      Map<String, String> statuses = new TreeMap<>();
      verdicts.forEach((id, verdict) -> statuses.put(id, verdict.status()));
      wanted.put(
          ownKey,
          Data.builder()
              .put("registration", registration.data())
              .put("statuses", statuses)
              .put("keys", wanted.keySet())
              .build());
    }
    return wanted;
  }

  private Stream<Verdict> verdictsOf(Service service) {
    return service.checks().stream().flatMap(check -> Stream.ofNullable(verdicts.get(check.id())));
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** Also returns when a check fails in another way, so that the user is told the present cause. */
  synchronized List<CheckResult> awaitChange(List<CheckResult> seen) throws InterruptedException {
    while (true) {
      List<CheckResult> results = verdicts.values().stream().map(Verdict::result).toList();
      if (closed || !gist(results).equals(gist(seen))) {
        return results;
      }
      wait();
    }
  }

  private static Set<List<String>> gist(List<CheckResult> results) {
    return results.stream()
        .map(result -> List.of(result.checkId(), result.status(), faultOf(result)))
        .collect(Collectors.toSet());
  }

  private static String faultOf(CheckResult result) {
    return result.status().equals(CheckResult.PASSING)
        ? ""
        : result.output().lines().findFirst().orElse("");
  }

  Map<String, Data> checksAsJson() {
    Registration now = registration;
    Map<String, Data> checks = new HashMap<>();
    for (Service service : now.services()) {
      verdictsOf(service).forEach(one -> checks.put(one.check().id(), one.json(now, service)));
    }
    return checks;
  }
}
