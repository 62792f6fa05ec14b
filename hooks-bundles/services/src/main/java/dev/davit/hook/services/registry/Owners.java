package dev.davit.hook.services.registry;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.records.Entry;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The tasks and groups of this node that have services listed. */
final class Owners {
  private final PluginContext context;
  private final Map<String, Owner> owners = new ConcurrentHashMap<>();
  private boolean loaded;

  Owners(PluginContext context) {
    this.context = context;
  }

  /** Goes on with the checks that the last instance ran, as soon as the store can be read. */
  void recover() {
    try {
      sweep();
    } catch (PluginException away) {
      context.spawn("recover services", this::sweepAtLast);
    }
  }

  private void sweepAtLast() throws InterruptedException {
    for (Backoff backoff = new Backoff(); ; ) {
      try {
        sweep();
        return;
      } catch (PluginException away) {
        backoff.pause();
      }
    }
  }

  private void sweep() throws PluginException {
    load();
    for (Owner owner : owners.values()) {
      if (!context.knowsAllocation(owner.registration().allocationId())) {
        register(owner.registration().withServices(List.of()));
      }
    }
  }

  private synchronized void load() throws PluginException {
    if (!loaded) {
      for (Entry entry : context.records().withPrefix(Owner.keysOn(context.node().id()))) {
        Owner owner = Owner.restored(context, entry.value());
        owners.put(owner.registration().owner(), owner);
      }
      loaded = true;
    }
  }

  void register(Registration registration) throws PluginException {
    load();
    Owner owner = ownerOf(registration);
    owner.replace(registration);
    if (registration.services().isEmpty()) {
      owners.remove(registration.owner());
      owner.close();
    }
  }

  private synchronized Owner ownerOf(Registration registration) {
    notifyAll();
    return owners.computeIfAbsent(registration.owner(), _ -> new Owner(context, registration));
  }

  void report(CheckResult result) throws PluginException, InterruptedException {
    load();
    for (Owner owner : owners.values()) {
      if (owner.has(result.checkId())) {
        owner.take(new Outcome(result, 0));
      }
    }
  }

  List<CheckResult> awaitChecks(String name, List<CheckResult> seen)
      throws PluginException, InterruptedException {
    load();
    Owner owner;
    synchronized (this) {
      while ((owner = owners.get(name)) == null) {
        if (!seen.isEmpty()) {
          return List.of();
        }
        wait();
      }
    }
    return owner.awaitChange(seen);
  }

  /** In Nomad's shape, by id. */
  Map<String, Data> checksOf(String allocationId) throws PluginException {
    load();
    Map<String, Data> checks = new TreeMap<>();
    owners.values().stream()
        .filter(owner -> owner.registration().allocationId().equals(allocationId))
        .forEach(owner -> checks.putAll(owner.checksAsJson()));
    return checks;
  }
}
