package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List jobs.")
public final class JobStatusCommand extends RemoteCommand {
  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Json jobs = client().get("jobs").json();
    if (json) {
      out().json(jobs);
      return OK;
    }
    Table table = Table.of("ID", "Type", "Priority", "Status", "Submit Date");
    for (Json job : jobs.items()) {
      table.row(
          job.get("ID").asText(),
          job.get("Type").asText(),
          job.get("Priority").asInt(),
          Style.status(job.get("Status").asText()),
          Formats.time(job.get("SubmitTime").asTime()));
    }
    out().table(table, "No jobs");
    return OK;
  }
}
