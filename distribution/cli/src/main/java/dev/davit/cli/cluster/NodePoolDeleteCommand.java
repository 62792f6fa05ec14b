package dev.davit.cli.cluster;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Remove a node pool.")
public final class NodePoolDeleteCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "POOL", description = "The whole name.")
  String name = "";

  @Override
  protected int run() {
    client().nodePools().delete(name);
    out().line("Node pool \"", name, "\" is deleted.");
    return OK;
  }
}
