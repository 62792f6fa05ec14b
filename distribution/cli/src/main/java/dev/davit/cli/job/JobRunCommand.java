package dev.davit.cli.job;

import dev.davit.cli.console.Style;
import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Job;
import dev.davit.client.Json;
import dev.davit.client.Receipt;
import dev.davit.client.RegisterOptions;
import dev.davit.launcher.AgentException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Submit a job, and follow its deployment.",
    footer =
        "%nExits with 1 if the job is wrong or its deployment fails, and with 2 if not all of it could be placed. Ctrl-C ends only the waiting.")
public final class JobRunCommand extends MonitoredCommand {
  @Mixin final JobFile file = new JobFile();

  @Option(
      names = "-check-index",
      paramLabel = "INDEX",
      description = "Submit only if the job is as 'job plan' saw it; with 0, only if it is new.")
  @Nullable Long checkIndex;

  @Option(names = "-preserve-counts", description = "Keep the counts of the groups that exist.")
  boolean preserveCounts;

  @Option(names = "-output", description = "Print the job as JSON, and do not submit it.")
  boolean output;

  @Override
  protected int run() throws AgentException {
    JobFile.Content content = file.read(console());
    Job job = content.parse().orElse(null);
    if (job == null) {
      return FAILURE;
    } else if (output) {
      out().json(Json.object().with("Job", job.json()));
      return OK;
    }
    RegisterOptions options = new RegisterOptions().preserveCounts(preserveCounts);
    if (checkIndex != null) {
      options.checkIndex(checkIndex);
    }
    Receipt receipt = content.submit(() -> client().jobs().register(job, options)).orElse(null);
    if (receipt == null) {
      return FAILURE;
    }
    content.showFindings(receipt.warnings(), Style.YELLOW);
    if (detach() || receipt.evaluationId().isEmpty()) {
      out().line("Job \"", job.id(), "\" is registered.");
    }
    return followRollout(
        job.namespace().isEmpty() ? client().namespace() : job.namespace(), receipt);
  }
}
