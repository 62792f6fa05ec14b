package dev.davit.cli.volume;

import dev.davit.cli.remote.RemoteCommand;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Delete a volume and its data.")
public final class VolumeDeleteCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "VOLUME", description = "The volume's whole id.")
  String id = "";

  @Option(
      names = "-secret",
      paramLabel = "KEY=VALUE",
      description = "A secret for the plugin, beside those that the volume has.")
  Map<String, String> secrets = new LinkedHashMap<>();

  @Override
  protected int run() {
    client().volumes().delete(id, secrets);
    out().line("Volume \"", id, "\" is deleted.");
    return OK;
  }
}
