package dev.davit.cli.deployment;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Deployment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Have a deployment replace no more allocations for now.")
public final class DeploymentPauseCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "DEPLOYMENT", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Deployment deployment = find().deployment(id);
    client().inNamespace(deployment.namespace()).deployments().pause(deployment.id());
    out().line("Deployment \"", tables().id(deployment.id()), "\" is paused.");
    return OK;
  }
}
