package dev.davit.shell.commands;

import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.why.Explainer;
import dev.davit.why.NameException;
import dev.davit.why.Subject;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** The services that commands work with. */
public record Agent(
    BundleContext context,
    Store store,
    LocalNode node,
    Plugins plugins,
    Deployer deployer,
    Explainer explainer,
    ServiceComponentRuntime components) {
  /** Looks in every namespace. Gogo hands over the word {@code null} as a null. */
  static Subject subject(@Nullable String name, State state) throws NameException {
    return Subject.named(String.valueOf(name), state, _ -> true);
  }
}
