package dev.davit.cli.deployment;

import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Tables;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.DavitClient;
import dev.davit.client.Evaluation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show what an evaluation placed, and why not more.")
public final class EvalStatusCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "EVALUATION", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-monitor", description = "Follow it and its deployment, as 'job run' does.")
  boolean follow;

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    if (follow && json) {
      throw new CommandException("give -monitor or -json, not both");
    }
    Evaluation evaluation = find().evaluation(id);
    if (follow) {
      return monitor(evaluation.namespace()).rollout(evaluation.id());
    } else if (json) {
      out().json(evaluation.json());
    } else {
      show(client(), evaluation, tables(), out());
    }
    return OK;
  }

  public static void show(DavitClient client, Evaluation evaluation, Tables tables, Output out) {
    out.table(
        Table.ofFields()
            .row("ID", tables.id(evaluation.id()))
            .row("Create Time", tables.when(evaluation.createTime()))
            .row("Status", Style.status(evaluation.status()))
            .row("Status Description", evaluation.statusDescription())
            .row("Type", evaluation.type())
            .row("TriggeredBy", evaluation.triggeredBy())
            .row("Job ID", evaluation.jobId())
            .row("Namespace", evaluation.namespace())
            .row("Priority", evaluation.priority())
            .row("Deployment ID", tables.id(evaluation.deploymentId()))
            .row("Placement Failures", !evaluation.shortages().isEmpty()));
    if (!evaluation.shortages().isEmpty()) {
      out.heading("Failed Placements");
      Tables.explain(evaluation.shortages(), out);
    }
    out.heading("Placed Allocations");
    out.table(
        tables.allocations(
            client.inNamespace(evaluation.namespace()).evaluations().allocations(evaluation.id())),
        "None");
  }
}
