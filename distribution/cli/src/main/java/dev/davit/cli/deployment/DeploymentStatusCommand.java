package dev.davit.cli.deployment;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Deployment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how far a deployment is.")
public final class DeploymentStatusCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "DEPLOYMENT", description = "An id, or the start of one.")
  String id = "";

  @Option(
      names = "-monitor",
      description = "Follow it to its end, and exit with 1 unless it succeeds.")
  boolean follow;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    if (follow && json) {
      throw new CommandException("give -monitor or -json, not both");
    }
    Deployment deployment = find().deployment(id);
    if (follow) {
      return monitor(deployment.namespace()).deployment(deployment.id());
    } else if (json) {
      out().json(deployment.json());
    } else {
      tables().show(deployment, out());
    }
    return OK;
  }
}
