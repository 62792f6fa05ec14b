package dev.davit.cli.job;

import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Deployment;
import dev.davit.client.Job;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List a job's deployments.")
public final class JobDeploymentsCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-latest", description = "Show only the latest, in detail.")
  boolean latest;

  @Option(names = "-all", description = "Include those of a purged job of the same id.")
  boolean all;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Job job = find().job(id);
    Json answer =
        latest
            ? clientFor(job).get("job", job.id(), "deployment").json()
            : clientFor(job).get("job", job.id(), "deployments").query("all", all).json();
    if (json) {
      out().json(answer);
    } else if (latest && !answer.isNull()) {
      tables().show(new Deployment(answer), out());
    } else {
      out()
          .table(
              tables().deployments(answer.items().stream().map(Deployment::new).toList()),
              "No deployments");
    }
    return OK;
  }
}
