package dev.davit.cli.job;

import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Job;
import dev.davit.client.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print a job as JSON.")
public final class JobInspectCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-version", paramLabel = "NUMBER", description = "An earlier version.")
  @Nullable Long version;

  @Option(names = "-json", description = "Print the job itself, and not as the Job of a request.")
  boolean json;

  @Override
  protected int run() {
    Job latest = find().job(id);
    Job job = version == null ? latest : version(latest, version);
    out().json(json ? job.json() : Json.object().with("Job", job.json()));
    return OK;
  }

  private Job version(Job job, long number) {
    return clientFor(job).jobs().history(job.id()).versions().stream()
        .filter(one -> one.version() == number)
        .findFirst()
        .orElseThrow(() -> new CommandException("the job has no version " + number));
  }
}
