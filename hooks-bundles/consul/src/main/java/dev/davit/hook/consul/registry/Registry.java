package dev.davit.hook.consul.registry;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes the wishes of the node's tasks. Each is saved before Consul hears of it. */
public final class Registry {
  private final Consul consul;
  private final Names names;
  private final Wishes wishes;
  private final Convergence convergence;
  private final Upkeep upkeep;
  private final Checks checks;

  public Registry(PluginContext node, Consul consul, Path folder)
      throws IOException, PluginException {
    this.consul = consul;
    names = new Names(node.node().id());
    wishes = new Wishes(node, folder);
    convergence = new Convergence(consul, names, wishes);
    upkeep = new Upkeep(node, convergence);
    checks = new Checks(consul, names, wishes);
  }

  /** From now on it may remove leftovers. */
  public void recovered() {
    upkeep.recovered();
  }

  public Optional<String> absence() throws InterruptedException {
    if (!consul.settings().isEnabled()) {
      return Optional.of("the agent's consul block says enabled = false");
    }
    boolean known =
        consul.settings().isConfigured() || consul.lastDescribed().isPresent() || !wishes.isEmpty();
    try {
      if (!known) {
        upkeep.describe();
      }
      return Optional.empty();
    } catch (ConsulException failure) {
      return Optional.of(
          "no Consul is configured or found (%s). Start one, or name it in the agent's consul { address = \"HOST:PORT\" }"
              .formatted(failure.reason()));
    }
  }

  public void register(Registration registration)
      throws PluginException, IOException, InterruptedException {
    Wish fresh =
        new Wish(
            registration, Scope.of(registration.providerBlock(), consul.settings()), List.of());
    try (Wishes.Turn _ = wishes.turnOf(fresh.owner())) {
      // This throws before anything is saved if the registration makes no sense.
      List<Data> wanted = convergence.definitions(fresh, ConsulAgent.UNKNOWN);
      Optional<Wish> earlier = wishes.of(fresh.owner());
      // Consul's listing does not show every change, such as a tagged address that was dropped.
      List<Data> before =
          earlier.map(wish -> convergence.definitions(wish, ConsulAgent.UNKNOWN)).orElse(wanted);
      Set<String> changed =
          wanted.stream()
              .filter(definition -> !before.contains(definition))
              .map(definition -> definition.text("ID"))
              .collect(Collectors.toSet());
      Wish wish = earlier.map(last -> fresh.succeeding(last, names)).orElse(fresh);
      wishes.put(wish);
      upkeep.ensureRunning();
      convergence.meet(wish, definition -> changed.contains(definition.text("ID")));
    } catch (ConsulException failure) {
      throw failure.recoverable();
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    }
  }

  public List<Check> addedChecks(Service service) {
    return ProxyDefinition.addedChecks(service);
  }

  public void report(CheckResult result) throws PluginException, InterruptedException {
    try {
      checks.report(result);
    } catch (ConsulException failure) {
      throw failure.recoverable();
    }
  }

  public List<CheckResult> awaitChecks(Registration registration, List<CheckResult> seen)
      throws PluginException, InterruptedException {
    try {
      return checks.await(registration, seen);
    } catch (ConsulException failure) {
      throw failure.recoverable();
    }
  }
}
