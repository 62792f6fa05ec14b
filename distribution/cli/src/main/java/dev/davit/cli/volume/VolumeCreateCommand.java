package dev.davit.cli.volume;

import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Volume;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Have a CSI plugin make a volume, and register it.")
public final class VolumeCreateCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "An HCL or JSON volume file; - is standard input.")
  String file = "";

  @Override
  protected int run() {
    Volume made = client().volumes().create(VolumeFile.read(Path.of(file), console()));
    out()
        .line(
            "Volume \"", made.id(), "\" is created, with the external id ", made.externalId(), ".");
    return OK;
  }
}
