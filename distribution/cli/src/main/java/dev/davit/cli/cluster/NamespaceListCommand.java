package dev.davit.cli.cluster;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Namespace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List namespaces.")
public final class NamespaceListCommand extends RemoteCommand {
  @Mixin final Listing listing = new Listing();

  @Override
  protected int run() {
    listing.show(
        client().get("namespaces"),
        json -> Definition.of(new Namespace(json)),
        Definition::table,
        "No namespaces",
        console());
    return OK;
  }
}
