package dev.davit.hook.services;

import dev.davit.api.PluginException;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.api.services.ServiceRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lists what it is told to, unless the test makes it refuse. Results are the test's to give. */
final class FakeRegistry implements ServiceRegistry {
  final List<Registration> calls = new CopyOnWriteArrayList<>();
  final Set<String> refusedOwners = ConcurrentHashMap.newKeySet();
  volatile Optional<String> absence = Optional.empty();
  volatile List<Check> added = List.of();
  private final Map<String, Registration> listed = new ConcurrentHashMap<>();
  private final Map<String, CheckResult> results = new TreeMap<>();
  private boolean unreadable;

  List<Service> services() {
    return listed.values().stream().flatMap(one -> one.services().stream()).toList();
  }

  List<String> names() {
    return services().stream().map(Service::name).sorted().toList();
  }

  /** Gives this result to every check that is listed. */
  void judge(String status, String output) {
    services().stream()
        .flatMap(service -> service.checks().stream())
        .forEach(check -> report(CheckResult.of(check.id(), status, output)));
  }

  synchronized List<CheckResult> results() {
    return List.copyOf(results.values());
  }

  synchronized void becomeUnreadable() {
    unreadable = true;
    notifyAll();
  }

  @Override
  public Optional<String> absence() {
    return absence;
  }

  @Override
  public void register(Registration registration) throws PluginException {
    calls.add(registration);
    if (refusedOwners.contains(registration.owner())) {
      throw PluginException.recoverable("permission denied");
    }
    listed.put(registration.owner(), registration);
  }

  @Override
  public List<Check> addedChecks(Service service) {
    return added;
  }

  @Override
  public synchronized void report(CheckResult result) {
    results.put(result.checkId(), result);
    notifyAll();
  }

  @Override
  public synchronized List<CheckResult> awaitChecks(Registration of, List<CheckResult> seen)
      throws InterruptedException, PluginException {
    while (!unreadable && results().equals(seen)) {
      wait();
    }
    if (unreadable) {
      throw PluginException.recoverable("connection refused");
    }
    return results();
  }
}
