package dev.davit.cli.volume;

import dev.davit.cli.remote.RemoteCommand;
import dev.davit.client.Volume;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Register a volume that exists already, or change its record.")
public final class VolumeRegisterCommand extends RemoteCommand {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "An HCL or JSON volume file; - is standard input.")
  String file = "";

  @Override
  protected int run() {
    Volume known = client().volumes().register(VolumeFile.read(Path.of(file), console()));
    out().line("Volume \"", known.id(), "\" is registered.");
    return OK;
  }
}
