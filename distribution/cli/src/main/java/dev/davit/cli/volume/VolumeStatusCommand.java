package dev.davit.cli.volume;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Prefix;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Json;
import dev.davit.client.Volume;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List volumes, or show one with its claims.")
public final class VolumeStatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "VOLUME",
      description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-json", description = "Print JSON.")
  boolean json;

  @Option(names = "-short", description = "Leave out the claims.")
  boolean brief;

  /** Nomad has other types. */
  @Option(names = "-type", hidden = true)
  String type = "csi";

  @Override
  protected int run() {
    List<Volume> volumes =
        client().get("volumes").query("type", type).query("prefix", id).json().items().stream()
            .map(Volume::new)
            .toList();
    if (!id.isEmpty()) {
      Volume picked =
          Prefix.pick(
              "volume", id, volumes, Volume::id, one -> one.id() + " in " + one.namespace());
      show(client().inNamespace(picked.namespace()).volumes().get(picked.id()));
    } else if (json) {
      out().json(Json.of(volumes.stream().map(Volume::json).toList()));
    } else {
      Table table = Table.of("ID", "Name", "Namespace", "Plugin ID", "Schedulable", "Access Mode");
      volumes.forEach(
          one ->
              table.row(
                  one.id(),
                  one.json().get("Name").asText(),
                  one.namespace(),
                  one.pluginId(),
                  one.isSchedulable(),
                  one.json().get("AccessMode").asText()));
      out().table(table, "No volumes");
    }
    return OK;
  }

  private void show(Volume volume) {
    Json all = volume.json();
    if (json) {
      out().json(all);
      return;
    }
    long capacity = all.get("Capacity").asLong();
    out()
        .table(
            Table.ofFields()
                .row("ID", volume.id())
                .row("Name", all.get("Name").asText())
                .row("Namespace", volume.namespace())
                .row("External ID", volume.externalId())
                .row("Plugin ID", volume.pluginId())
                .row("Capacity", capacity == 0 ? "" : Formats.bytes(capacity))
                .row("Schedulable", volume.isSchedulable())
                .row("Controllers Healthy", PluginStatusCommand.healthy(all, "Controllers"))
                .row("Nodes Healthy", PluginStatusCommand.healthy(all, "Nodes"))
                .row(
                    "Capabilities",
                    joined(
                        all.get("RequestedCapabilities"),
                        one ->
                            one.get("AccessMode").asText()
                                + " "
                                + one.get("AttachmentMode").asText()))
                .row(
                    "Topologies",
                    joined(
                        all.get("Topologies"), one -> one.get("Segments").asTextMap().toString())));
    if (!brief) {
      Table claims = Table.of("Allocation", "Job", "Node ID", "Access", "State");
      for (Json claim : all.get("Claims").items()) {
        claims.row(
            tables().id(claim.get("AllocationID").asText()),
            claim.get("JobID").asText(),
            tables().id(claim.get("NodeID").asText()),
            claim.get("ReadOnly").asBoolean() ? "read" : "write",
            claim.get("State").asText());
      }
      out().heading("Claims");
      out().table(claims, "None");
    }
  }

  private static String joined(Json list, Function<Json, String> word) {
    return list.items().stream().map(word).collect(Collectors.joining(", "));
  }
}
