package dev.davit.cli.deployment;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Evaluation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List evaluations.")
public final class EvalListCommand extends WorkloadCommand {
  @Mixin final Listing listing = new Listing();

  @Option(names = "-job", paramLabel = "JOB", description = "Only those of the job with this id.")
  String job = "";

  @Option(names = "-status", paramLabel = "STATUS", description = "Only those with this status.")
  String status = "";

  @Override
  protected int run() {
    listing.show(
        client().get("evaluations").query("job", job).query("status", status),
        Evaluation::new,
        tables()::evaluations,
        "No evaluations",
        console());
    return OK;
  }
}
