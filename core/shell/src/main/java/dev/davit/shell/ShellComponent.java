package dev.davit.shell;

import dev.davit.config.AgentConfig;
import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import dev.davit.shell.commands.Agent;
import dev.davit.store.Store;
import dev.davit.why.Explainer;
import java.io.IOException;
import org.apache.felix.service.command.CommandProcessor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for {@code davit shell}. */
@Component(immediate = true)
public final class ShellComponent {
  private static final Logger LOG = LoggerFactory.getLogger(ShellComponent.class);

  private final Gogo gogo;
  private @Nullable Listener listener;

  @Activate
  public ShellComponent(
      BundleContext context,
      @Reference AgentConfig config,
      @Reference CommandProcessor processor,
      @Reference Store store,
      @Reference LocalNode node,
      @Reference Plugins plugins,
      @Reference Deployer deployer,
      @Reference Explainer explainer,
      @Reference ServiceComponentRuntime components) {
    gogo =
        new Gogo(
            processor, new Agent(context, store, node, plugins, deployer, explainer, components));
    try {
      listener = Listener.open(config.dataDir(), gogo);
    } catch (IOException e) {
      // Tasks matter more than the shell.
      LOG.error("The shell cannot listen in {}: {}", config.dataDir(), e.toString());
    }
  }

  @Deactivate
  void deactivate() throws IOException {
    gogo.close();
    if (listener != null) {
      listener.close();
    }
  }
}
