package dev.davit.cli.deployment;

import dev.davit.cli.remote.MonitoredCommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Accept a deployment's canaries.")
public final class DeploymentPromoteCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "DEPLOYMENT", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-group", paramLabel = "NAME", description = "Only this group's. Repeatable.")
  List<String> groups = new ArrayList<>();

  @Override
  protected int run() {
    return followPromotion(find().deployment(id), groups);
  }
}
