package dev.davit.cli.volume;

import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Json;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List CSI plugins, or show one on each of its nodes.")
public final class PluginStatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PLUGIN",
      description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  /** Nomad needs telling. */
  @Option(names = "-type", hidden = true)
  String type = "csi";

  @Override
  protected int run() {
    Json plugins = client().get("plugins").query("type", type).json();
    if (!id.isEmpty()) {
      List<String> ids = plugins.items().stream().map(one -> one.get("ID").asText()).toList();
      show(
          client()
              .get("plugin", "csi", Prefix.pick("plugin", id, ids, one -> one, one -> one))
              .json());
    } else if (json) {
      out().json(plugins);
    } else {
      Table table = Table.of("ID", "Provider", "Controllers Healthy", "Nodes Healthy");
      plugins
          .items()
          .forEach(
              one ->
                  table.row(
                      one.get("ID").asText(),
                      one.get("Provider").asText(),
                      healthy(one, "Controllers"),
                      healthy(one, "Nodes")));
      out().table(table, "No CSI plugins");
    }
    return OK;
  }

  private void show(Json plugin) {
    if (json) {
      out().json(plugin);
      return;
    }
    out()
        .table(
            Table.ofFields()
                .row("ID", plugin.get("ID").asText())
                .row("Provider", plugin.get("Provider").asText())
                .row("Version", plugin.get("Version").asText())
                .row("Controllers Healthy", healthy(plugin, "Controllers"))
                .row("Nodes Healthy", healthy(plugin, "Nodes")));
    Table instances = Table.of("Node ID", "Service", "Allocation", "Health");
    for (String service : List.of("Controller", "Node")) {
      plugin
          .get(service + "s")
          .members()
          .forEach(
              (node, info) ->
                  instances.row(
                      tables().id(node),
                      service.toLowerCase(Locale.ROOT),
                      tables().id(info.get("AllocID").asText()),
                      info.get("HealthDescription").asText()));
    }
    out().heading("Instances");
    out().table(instances, "None");
  }

  static String healthy(Json plugin, String kind) {
    return plugin.get(kind + "Healthy").asLong() + "/" + plugin.get(kind + "Expected").asLong();
  }
}
