package dev.davit.cli.alloc;

import dev.davit.cli.remote.Listing;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how an allocation and its tasks stand, or list allocations.")
public final class AllocStatusCommand extends WorkloadCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ALLOCATION",
      description = "An id, or the start of one.")
  @Nullable String id;

  @Mixin final Listing listing = new Listing();

  @Option(names = "-short", description = "Show one line for each task.")
  boolean brief;

  @Option(names = "-stats", description = "Show all that is measured of each task.")
  boolean statistics;

  @Override
  protected int run() {
    if (id == null) {
      listing.show(
          client().get("allocations"),
          Allocation::new,
          tables()::allocations,
          "No allocations",
          console());
      return OK;
    }
    Allocation allocation = find().allocation(id);
    AllocationReport report = new AllocationReport(client(), allocation, tables(), out());
    if (listing.json()) {
      out().json(allocation.json());
    } else if (brief) {
      report.showBriefly();
    } else {
      report.show(statistics);
    }
    return OK;
  }
}
