package dev.davit.cli.volume;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take a volume from a node that is down, or has not let go of it.")
public final class VolumeDetachCommand extends RemoteCommand {
  @Parameters(index = "0", paramLabel = "VOLUME", description = "The volume's whole id.")
  String id = "";

  @Parameters(index = "1", paramLabel = "NODE", description = "A node's id, or the start of one.")
  String node = "";

  @Option(
      names = "-force",
      description =
          "Even if no controller confirms it. A node that still writes can then ruin the data.")
  boolean force;

  @Override
  protected int run() {
    client().volumes().detach(id, node, force);
    out().line("Volume \"", id, "\" is detached.");
    return OK;
  }
}
