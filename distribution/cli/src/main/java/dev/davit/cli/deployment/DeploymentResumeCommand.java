package dev.davit.cli.deployment;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Deployment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Have a paused deployment go on.")
public final class DeploymentResumeCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "DEPLOYMENT", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Deployment deployment = find().deployment(id);
    client().inNamespace(deployment.namespace()).deployments().resume(deployment.id());
    out().line("Deployment \"", tables().id(deployment.id()), "\" is resumed.");
    return detach() ? OK : monitor(deployment.namespace()).deployment(deployment.id());
  }
}
