package dev.davit.cli.job;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Job;
import dev.davit.client.Json;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List a job's allocations.")
public final class JobAllocsCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-all", description = "Include those of a purged job of the same id.")
  boolean all;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Job job = find().job(id);
    List<Allocation> allocations =
        new JobReport(clientFor(job), job, tables(), out()).allocations(all);
    if (json) {
      out().json(Json.of(allocations.stream().map(Allocation::json).toList()));
    } else {
      out().table(tables().allocations(allocations), "No allocations placed");
    }
    return OK;
  }
}
