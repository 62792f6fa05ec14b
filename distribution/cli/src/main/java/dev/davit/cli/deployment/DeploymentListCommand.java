package dev.davit.cli.deployment;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Deployment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List deployments.")
public final class DeploymentListCommand extends WorkloadCommand {
  @Mixin final Listing listing = new Listing();

  @Override
  protected int run() {
    listing.show(
        client().get("deployments"),
        Deployment::new,
        tables()::deployments,
        "No deployments",
        console());
    return OK;
  }
}
