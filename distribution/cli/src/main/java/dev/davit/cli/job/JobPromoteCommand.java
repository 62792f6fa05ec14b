package dev.davit.cli.job;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Deployment;
import dev.davit.client.Job;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Accept the canaries of a job's latest deployment.")
public final class JobPromoteCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-group", paramLabel = "NAME", description = "Only this group's. Repeatable.")
  List<String> groups = new ArrayList<>();

  @Override
  protected int run() {
    Job job = find().job(id);
    Deployment deployment =
        clientFor(job)
            .jobs()
            .latestDeployment(job.id())
            .orElseThrow(() -> new CommandException("the job has no deployment"));
    return followPromotion(deployment, groups);
  }
}
