package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Job;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List the changes of a job's counts.")
public final class JobScalingEventsCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Job job = find().job(id);
    Table table = Table.of("Task Group", "Count", "PrevCount", "Date", "Message");
    clientFor(job)
        .get("job", job.id(), "scale")
        .json()
        .get("TaskGroups")
        .members()
        .forEach(
            (group, status) -> {
              for (Json event : status.get("Events").items()) {
                table.row(
                    group,
                    event.get("Count").asText(),
                    event.get("PreviousCount").asText(),
                    Formats.time(event.get("Time").asTime()),
                    event.get("Message").asText());
              }
            });
    out().table(table, "No scaling events");
    return OK;
  }
}
