package dev.davit.cli.bundle;

import dev.davit.cli.remote.Lookup;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Request;
import picocli.CommandLine.Option;

/** A command about the bundles of one node. */
abstract class BundleCommand extends RemoteCommand {
  @Option(
      names = "-node",
      paramLabel = "ID",
      description = "This node, rather than the agent's own.")
  String node = "";

  final Request onNode(Request request) {
    return node.isEmpty()
        ? request
        : request.query("node_id", new Lookup(client()).node(node).id());
  }
}
