package dev.davit.cli.job;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Job;
import dev.davit.client.Jobs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Have the scheduler look at a job again.")
public final class JobEvalCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(
      names = "-force-reschedule",
      description = "Replace failed allocations now, whatever their policy says.")
  boolean reschedule;

  @Override
  protected int run() {
    Job job = find().job(id);
    Jobs jobs = clientFor(job).jobs();
    return followRollout(
        job.namespace(), reschedule ? jobs.reschedule(job.id()) : jobs.evaluate(job.id()));
  }
}
