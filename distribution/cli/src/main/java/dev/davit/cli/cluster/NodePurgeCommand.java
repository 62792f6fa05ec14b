package dev.davit.cli.cluster;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Node;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Forget a node that is down.")
public final class NodePurgeCommand extends WorkloadCommand {
  @Parameters(paramLabel = "NODE", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Node node = find().node(id);
    client().nodes().purge(node.id());
    out().line("Node ", node.name(), " is forgotten");
    return OK;
  }
}
