package dev.davit.hook.consul.registry;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Scope;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repairs what Consul has forgotten or missed, removes this node's leftovers, and keeps the node's
 * attributes current. It runs only while there are wishes, or if a Consul is configured.
 */
final class Upkeep {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

  private final PluginContext node;
  private final Convergence convergence;
  private final Consul consul;
  private final Wishes wishes;
  private boolean running;
  private volatile boolean recovered;
  private volatile Map<String, String> attributes = Map.of();

  Upkeep(PluginContext node, Convergence convergence) {
    this.node = node;
    this.convergence = convergence;
    consul = convergence.consul();
    wishes = convergence.wishes();
  }

  void recovered() {
    recovered = true;
    ensureRunning();
  }

  synchronized void ensureRunning() {
    if (!running && goesOn()) {
      node.spawn("consul upkeep", this::run);
    }
  }

  private synchronized boolean goesOn() {
    running =
        consul.settings().isEnabled() && (consul.settings().isConfigured() || !wishes.isEmpty());
    return running;
  }

  ConsulAgent describe() throws ConsulException, InterruptedException {
    ConsulAgent agent = consul.describe();
    if (!agent.attributes().equals(attributes)) {
      attributes = agent.attributes();
      node.reportAttributes(agent.attributes());
    }
    return agent;
  }

  private void run() throws InterruptedException {
    Duration interval = consul.settings().syncInterval();
    Backoff backoff = new Backoff();
    Set<String> told = Set.of();
    do {
      Set<String> troubles = new TreeSet<>();
      pass(troubles);
      for (String trouble : troubles) {
        if (!told.contains(trouble)) {
          LOG.warn("Registrations are behind, and will catch up: {}", trouble);
        }
      }
      if (troubles.isEmpty() && !told.isEmpty()) {
        LOG.info("Registrations in Consul have caught up");
        backoff.reset();
      }
      told = troubles;
      Thread.sleep(
          troubles.isEmpty() ? interval : Collections.min(List.of(interval, backoff.next())));
    } while (goesOn());
  }

  private interface Step {
    void run() throws ConsulException, PluginException, IOException, InterruptedException;
  }

  private void pass(Set<String> troubles) throws InterruptedException {
    attempt(
        () -> {
          ConsulAgent agent = describe();
          Map<Scope, List<Wish>> byScope = new HashMap<>();
          byScope.put(Scope.of(Data.EMPTY, consul.settings()), new ArrayList<>());
          for (Wish wish : wishes.all()) {
            byScope.computeIfAbsent(wish.scope(), _ -> new ArrayList<>()).add(wish);
          }
          for (Map.Entry<Scope, List<Wish>> scope : byScope.entrySet()) {
            attempt(() -> tend(scope.getKey(), scope.getValue(), agent, troubles), troubles);
          }
        },
        troubles);
  }

  private void tend(Scope scope, List<Wish> inScope, ConsulAgent agent, Set<String> troubles)
      throws ConsulException, InterruptedException {
    Listed listed = Listed.read(consul, scope);
    for (Wish wish : inScope) {
      if (isLeftover(wish.registration().allocationId())
          || !convergence.isMet(wish, agent, listed)) {
        attempt(() -> repair(wish.owner()), troubles);
      }
    }
    for (String id : listed.services().keys()) {
      if (convergence.names().allocationOf(id).filter(this::isLeftover).isPresent()) {
        attempt(() -> convergence.deregister(new Wish.Entry(scope, id)), troubles);
      }
    }
  }

  /** The wish is read again, since its owner may have changed it meanwhile. */
  private void repair(String owner)
      throws ConsulException, PluginException, IOException, InterruptedException {
    try (Wishes.Turn _ = wishes.turnOf(owner)) {
      Wish wish = wishes.of(owner).orElse(null);
      if (wish == null) {
        return;
      }
      if (isLeftover(wish.registration().allocationId())) {
        wish =
            new Wish(wish.registration().withServices(List.of()), wish.scope(), List.of())
                .succeeding(wish, convergence.names());
      }
      convergence.meet(wish, _ -> false);
    }
  }

  private boolean isLeftover(String allocationId) {
    return recovered && !node.knowsAllocation(allocationId);
  }

  private static void attempt(Step step, Set<String> troubles) throws InterruptedException {
    try {
      step.run();
    } catch (ConsulException | PluginException | IOException | IllegalArgumentException failure) {
      troubles.add(String.valueOf(failure.getMessage()));
    }
  }
}
