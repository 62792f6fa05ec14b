package dev.davit.cli.cluster;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.NodePool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List node pools.")
public final class NodePoolListCommand extends RemoteCommand {
  @Mixin final Listing listing = new Listing();

  @Override
  protected int run() {
    listing.show(
        client().get("node", "pools"),
        json -> Definition.of(new NodePool(json)),
        Definition::table,
        "No node pools",
        console());
    return OK;
  }
}
