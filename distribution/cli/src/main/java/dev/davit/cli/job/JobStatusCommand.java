package dev.davit.cli.job;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List jobs, or show how one stands.")
public final class JobStatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "JOB",
      description = "An id, or the start of one.")
  @Nullable String id;

  @Mixin final Listing listing = new Listing();

  @Option(names = "-short", description = "Show only the job's own fields.")
  boolean brief;

  @Option(names = "-evals", description = "Show its evaluations too.")
  boolean evaluations;

  @Option(
      names = "-all-allocs",
      description = "Include the allocations of a purged job of the same id.")
  boolean allAllocations;

  @Override
  protected int run() {
    if (id == null) {
      listing.show(client().get("jobs"), Job::new, tables()::jobs, "No jobs", console());
      return OK;
    }
    Job job = find().job(id);
    JobReport report = new JobReport(clientFor(job), job, tables(), out());
    if (listing.json()) {
      out().json(report.json(allAllocations));
    } else if (brief) {
      report.showFields();
    } else {
      report.show(evaluations || verbose(), allAllocations);
    }
    return OK;
  }
}
