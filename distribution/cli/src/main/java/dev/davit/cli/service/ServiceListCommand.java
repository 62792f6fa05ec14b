package dev.davit.cli.service;

import dev.davit.cli.console.Table;
import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List the services in the built-in registry.")
public final class ServiceListCommand extends RemoteCommand {
  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Override
  protected int run() {
    Json namespaces = client().get("services").json();
    if (json) {
      out().json(namespaces);
      return OK;
    }
    Table table = Table.of("Service Name", "Namespace", "Tags");
    for (Json namespace : namespaces.items()) {
      for (Json service : namespace.get("Services").items()) {
        table.row(
            service.get("ServiceName").asText(),
            namespace.get("Namespace").asText(),
            String.join(",", service.get("Tags").asTexts()));
      }
    }
    out().table(table.keepColumn("Namespace", client().namespace().equals("*")), "No services");
    return OK;
  }
}
