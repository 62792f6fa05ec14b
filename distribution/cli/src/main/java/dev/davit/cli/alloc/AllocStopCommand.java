package dev.davit.cli.alloc;

import dev.davit.cli.remote.MonitoredCommand;
import dev.davit.client.Allocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Stop an allocation, so that another takes its place.")
public final class AllocStopCommand extends MonitoredCommand {
  @Parameters(index = "0", paramLabel = "ALLOCATION", description = "An id, or the start of one.")
  String id = "";

  @Override
  protected int run() {
    Allocation allocation = find().allocation(id);
    return followEvaluation(
        allocation.namespace(),
        client().inNamespace(allocation.namespace()).allocations().stop(allocation.id()));
  }
}
