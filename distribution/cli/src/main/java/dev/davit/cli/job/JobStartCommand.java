package dev.davit.cli.job;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Job;
import dev.davit.client.Receipt;
import dev.davit.client.RegisterOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Start a stopped job again.")
public final class JobStartCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Job job = find().job(id);
    if (!job.isStopped()) {
      out().line("Job \"", job.id(), "\" is not stopped.");
      return OK;
    }
    Job started = job.toBuilder().set("Stop", false).build();
    Receipt receipt =
        client().jobs().register(started, new RegisterOptions().checkIndex(job.modifyIndex()));
    if (receipt.evaluationId().isEmpty()) {
      out().line("Job \"", job.id(), "\" is started.");
    }
    return followRollout(job.namespace(), receipt);
  }
}
