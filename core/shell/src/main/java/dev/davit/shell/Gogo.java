package dev.davit.shell;

import dev.davit.shell.commands.Agent;
import dev.davit.shell.commands.Commands;
import java.io.IOException;
import java.util.List;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.ServiceRegistration;

/** The Gogo runtime, and our commands, which are loaded only when someone first connects. */
final class Gogo {
  private final CommandProcessor processor;
  private final Agent agent;
  private List<ServiceRegistration<?>> commands = List.of();
  private boolean closed;

  Gogo(CommandProcessor processor, Agent agent) {
    this.processor = processor;
    this.agent = agent;
  }

  Agent agent() {
    return agent;
  }

  synchronized CommandProcessor processor() throws IOException {
    if (closed) {
      throw new IOException("the agent is stopping");
    }
    if (commands.isEmpty()) {
      commands = Commands.register(agent, processor);
    }
    return processor;
  }

  synchronized void close() {
    closed = true;
    commands.forEach(ServiceRegistration::unregister);
  }
}
