package dev.davit.cli.volume;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Forget a volume, and leave its data.")
public final class VolumeDeregisterCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "VOLUME", description = "The volume's whole id.")
  String id = "";

  @Option(names = "-force", description = "Even if ended allocations still claim it.")
  boolean force;

  @Override
  protected int run() {
    client().volumes().deregister(id, force);
    out().line("Volume \"", id, "\" is deregistered.");
    return OK;
  }
}
