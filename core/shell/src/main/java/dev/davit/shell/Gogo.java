package dev.davit.shell;

import dev.davit.shell.commands.Agent;
import dev.davit.shell.commands.Commands;
import java.io.IOException;
import java.util.List;
import org.apache.felix.service.command.CommandProcessor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/** The Gogo runtime and our commands, which cost nothing until someone connects. */
final class Gogo {
  private final BundleContext context;
  private final Agent agent;
  private List<ServiceRegistration<?>> commands = List.of();
  private @Nullable CommandProcessor processor;
  private boolean closed;

  Gogo(BundleContext context, Agent agent) {
    this.context = context;
    this.agent = agent;
  }

  Agent agent() {
    return agent;
  }

  synchronized CommandProcessor processor() throws IOException {
    if (closed) {
      throw new IOException("the agent is stopping");
    }
    if (processor == null) {
      try {
        FrameworkUtil.getBundle(CommandProcessor.class).start(Bundle.START_TRANSIENT);
      } catch (BundleException e) {
        throw new IOException("Gogo could not start: " + e.getMessage(), e);
      }
      processor = context.getService(context.getServiceReference(CommandProcessor.class));
      commands = Commands.register(agent, processor);
    }
    return processor;
  }

  synchronized void close() {
    closed = true;
    commands.forEach(ServiceRegistration::unregister);
  }
}
