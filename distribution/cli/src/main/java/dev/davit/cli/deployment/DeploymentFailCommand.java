package dev.davit.cli.deployment;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Deployment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "End a deployment as failed, which reverts a job with auto_revert.",
    footer =
        "%nLike every command that follows a failed deployment, it exits with 1, unless -detach is given.")
public final class DeploymentFailCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "DEPLOYMENT", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Deployment deployment = find().deployment(id);
    client().inNamespace(deployment.namespace()).deployments().fail(deployment.id());
    out().line("Deployment \"", tables().id(deployment.id()), "\" has failed.");
    return detach() ? OK : monitor(deployment.namespace()).deployment(deployment.id());
  }
}
