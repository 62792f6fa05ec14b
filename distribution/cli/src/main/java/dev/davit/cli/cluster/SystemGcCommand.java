package dev.davit.cli.cluster;

import dev.davit.cli.remote.RemoteCommand;
import picocli.CommandLine.Command;

@Command(description = "Remove ended jobs, allocations and their folders now.")
public final class SystemGcCommand extends RemoteCommand {
  @Override
  protected int run() {
    client().collectGarbage();
    return OK;
  }
}
