package dev.davit.cli.job;

import dev.davit.cli.remote.Choice;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Group;
import dev.davit.client.Job;
import dev.davit.client.Receipt;
import dev.davit.client.ScaleOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Change the count of a job's group.")
public final class JobScaleCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Parameters(
      index = "1..2",
      arity = "1..2",
      paramLabel = "[GROUP] COUNT",
      hideParamSyntax = true,
      description = "The group, if the job has several, and its new count.")
  List<String> target = new ArrayList<>();

  @Option(
      names = "-check-index",
      paramLabel = "INDEX",
      description = "Scale only if the job's modify index is this.")
  @Nullable Long checkIndex;

  @Override
  protected int run() {
    if (!target.getLast().matches("[0-9]{1,9}")) {
      throw new CommandException(
          "the count must be a whole number from 0, not \"" + target.getLast() + "\"");
    }
    Job job = find().job(id);
    String group =
        Choice.of(
            "group",
            target.size() > 1 ? target.getFirst() : "",
            job.groups().stream().map(Group::name).toList());
    ScaleOptions options = new ScaleOptions().message("scaled with davit job scale");
    if (checkIndex != null) {
      options.checkIndex(checkIndex);
    }
    Receipt receipt =
        clientFor(job).jobs().scale(job.id(), group, Integer.parseInt(target.getLast()), options);
    if (receipt.evaluationId().isEmpty()) {
      out().line("Job \"", job.id(), "\" is scaled.");
    }
    return followRollout(job.namespace(), receipt);
  }
}
