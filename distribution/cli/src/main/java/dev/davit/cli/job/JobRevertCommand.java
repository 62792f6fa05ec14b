package dev.davit.cli.job;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Job;
import dev.davit.client.Receipt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Submit an earlier version of a job again.")
public final class JobRevertCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Parameters(index = "1", paramLabel = "VERSION", description = "As 'job history' lists it.")
  long version;

  @Override
  protected int run() {
    Job job = find().job(id);
    Receipt receipt = clientFor(job).jobs().revert(job.id(), version);
    if (receipt.evaluationId().isEmpty()) {
      out().line("Job \"", job.id(), "\" is reverted.");
    }
    return followRollout(job.namespace(), receipt);
  }
}
