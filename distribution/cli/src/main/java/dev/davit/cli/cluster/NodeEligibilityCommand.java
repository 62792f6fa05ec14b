package dev.davit.cli.cluster;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Node;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Say whether a node takes new allocations. What runs there stays.")
public final class NodeEligibilityCommand extends RemoteCommand {
  @Mixin final NodeChoice choice = new NodeChoice();

  @Option(names = "-enable", description = "Let it take them.")
  boolean enable;

  @Option(names = "-disable", description = "Keep them away.")
  boolean disable;

  @Override
  protected int run() {
    if (enable == disable) {
      throw new CommandException("give either -enable or -disable");
    }
    Node node = choice.in(client());
    client().nodes().setEligible(node.id(), enable);
    out().line("Node ", node.name(), " is ", enable ? "eligible" : "ineligible");
    return OK;
  }
}
