package dev.davit.cli.job;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Launch a child of a periodic job now.")
public final class JobPeriodicForceCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Job job = find().job(id, Job::isPeriodic);
    return followEvaluation(job.namespace(), clientFor(job).jobs().launch(job.id()));
  }
}
