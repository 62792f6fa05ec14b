package dev.davit.shell.commands;

import dev.davit.lifecycle.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** Finds the bundles that a user names, and tells plugins from the core. */
record Bundles(Agent agent) {
  List<Bundle> all() {
    return List.of(agent.context().getBundles());
  }

  Bundle system() {
    return agent.context().getBundle(Constants.SYSTEM_BUNDLE_ID);
  }

  FrameworkWiring wiring() {
    return system().adapt(FrameworkWiring.class);
  }

  /** By id or symbolic name. */
  Optional<Bundle> find(String name) {
    return all().stream()
        .filter(
            bundle ->
                Long.toString(bundle.getBundleId()).equals(name)
                    || Objects.equals(bundle.getSymbolicName(), name))
        .findFirst();
  }

  Bundle named(String name) throws RefusedException {
    return find(name)
        .orElseThrow(
            () ->
                new RefusedException(
                    "no bundle has the id or symbolic name \"" + name + "\"; 'lb -s' lists them"));
  }

  List<Bundle> named(List<String> names) throws RefusedException {
    List<Bundle> bundles = new ArrayList<>();
    for (String name : names) {
      bundles.add(named(name));
    }
    return bundles;
  }

  /** Refuses any bundle that is not known to be a plugin's, or a library that was deployed. */
  void requirePlugin(Bundle bundle, String action) throws RefusedException {
    if (agent.deployer().list().stream()
        .noneMatch(it -> it.id() == bundle.getBundleId() && !it.core())) {
      throw new RefusedException(
          "cannot %s %s: it is part of the core, which changes only with a restart of the agent"
              .formatted(action, bundle.getSymbolicName()));
    }
  }
}
