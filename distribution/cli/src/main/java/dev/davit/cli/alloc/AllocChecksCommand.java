package dev.davit.cli.alloc;

import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how an allocation's checks in the built-in registry stand.")
public final class AllocChecksCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "ALLOCATION", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Allocation allocation = find().allocation(id);
    Json checks =
        client()
            .inNamespace(allocation.namespace())
            .get("allocation", allocation.id(), "checks")
            .json();
    if (json) {
      out().json(checks);
    } else if (checks.members().isEmpty()) {
      out().line("No checks");
    } else {
      checks.members().values().forEach(this::show);
    }
    return OK;
  }

  private void show(Json check) {
    String task = check.get("Task").asText();
    out().heading("Check " + tables().id(check.get("ID").asText()));
    out()
        .table(
            Table.ofFields()
                .row("Name", check.get("Check").asText())
                .row("Service", check.get("Service").asText())
                .row("Task", task.isEmpty() ? "(group)" : task)
                .row("Status", Style.status(check.get("Status").asText())));
    out().lines(Style.PLAIN, check.get("Output").asText());
  }
}
