package dev.davit.cli.cluster;

import dev.davit.cli.alloc.AllocationReport;
import dev.davit.cli.deployment.EvalStatusCommand;
import dev.davit.cli.job.JobReport;
import dev.davit.cli.remote.Lookup;
import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.Job;
import dev.davit.client.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List jobs, or show the job, allocation, node, deployment or evaluation with an id.")
public final class StatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ID",
      description = "An id, or the start of one.")
  @Nullable String prefix;

  private record Match(String kind, String id, Runnable show) {}

  @Override
  protected int run() {
    if (prefix == null) {
      out().table(tables().jobs(client().jobs().list()), "No jobs");
    } else {
      Prefix.pick(
              "job or other thing",
              prefix,
              matches(prefix),
              Match::id,
              match -> match.id() + " (" + match.kind() + ")")
          .show()
          .run();
    }
    return OK;
  }

  private List<Match> matches(String start) {
    Lookup find = find();
    List<Match> matches = new ArrayList<>();
    for (Job job : find.jobs(start)) {
      matches.add(
          new Match(
              "job in " + job.namespace(),
              job.id(),
              () ->
                  new JobReport(
                          clientFor(job), clientFor(job).jobs().get(job.id()), tables(), out())
                      .show(verbose(), false)));
    }
    if (matches.stream().anyMatch(match -> match.id().equals(start))) {
      return matches;
    }
    for (Allocation one : find.allocations(start)) {
      matches.add(
          new Match(
              "allocation",
              one.id(),
              () ->
                  new AllocationReport(client(), find.allocation(one.id()), tables(), out())
                      .show(false)));
    }
    for (Node one : find.nodes(start)) {
      matches.add(
          new Match(
              "node",
              one.id(),
              () ->
                  new NodeReport(client(), client().nodes().get(one.id()), tables(), out())
                      .show(false)));
    }
    for (Deployment one : find.deployments(start)) {
      matches.add(new Match("deployment", one.id(), () -> tables().show(one, out())));
    }
    for (Evaluation one : find.evaluations(start)) {
      matches.add(
          new Match(
              "evaluation",
              one.id(),
              () -> EvalStatusCommand.show(client(), one, tables(), out())));
    }
    return matches;
  }
}
