package dev.davit.cli.cluster;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.Json;
import dev.davit.client.Node;
import java.time.Duration;
import java.util.List;

/** How a whole node stands. */
record NodeReport(DavitClient client, Node node, Tables tables, Output out) {
  void showFields() {
    out.table(
        Table.ofFields()
            .row("ID", node.id())
            .row("Name", node.name())
            .row("Node Pool", node.pool())
            .row("Class", node.nodeClass())
            .row("DC", node.datacenter())
            .row("Drain", node.isDraining())
            .row("Eligibility", Style.status(node.eligibility()))
            .row("Status", Style.status(node.status()))
            .row("Driver Status", String.join(",", node.healthyDrivers())));
  }

  void show(boolean statistics) {
    showFields();
    List<Allocation> allocations = client.nodes().allocations(node.id());
    showAllocated(allocations.stream().filter(one -> !one.hasEnded()).toList());
    if (statistics) {
      showHost(client.get("client", "stats").query("node_id", node.id()).json());
    }
    out.heading("Allocations");
    out.table(tables.allocations(allocations), "No allocations placed");
    if (tables.verbose()) {
      out.heading("Attributes");
      out.table(Tables.entries(node.attributes()), "None");
      out.heading("Meta");
      out.table(Tables.entries(node.meta()), "None");
    }
  }

  private void showAllocated(List<Allocation> allocations) {
    Json reserved = node.json().get("ReservedResources");
    long cpu = node.cpuMhz() - reserved.get("Cpu").get("CpuShares").asLong();
    long memory = node.memoryMb() - reserved.get("Memory").get("MemoryMB").asLong();
    long disk = node.diskMb() - reserved.get("Disk").get("DiskMB").asLong();
    out.heading("Allocated Resources");
    out.table(
        Table.of("CPU", "Memory", "Disk", "Alloc Count")
            .row(
                sum(allocations, "CPU") + "/" + cpu + " MHz",
                Formats.mebibytes(sum(allocations, "MemoryMB")) + "/" + Formats.mebibytes(memory),
                Formats.mebibytes(sum(allocations, "DiskMB")) + "/" + Formats.mebibytes(disk),
                allocations.size()));
  }

  private static long sum(List<Allocation> allocations, String resource) {
    return allocations.stream()
        .mapToLong(one -> one.json().get("Resources").get(resource).asLong())
        .sum();
  }

  private void showHost(Json host) {
    Json memory = host.get("Memory");
    Json disk = host.get("AllocDirStats");
    out.heading("Host Resource Utilization");
    out.table(
        Table.of("CPU", "Memory", "Disk", "Uptime")
            .row(
                host.get("CPUTicksConsumed").asLong() + "/" + node.cpuMhz() + " MHz",
                Formats.bytes(memory.get("Used").asLong())
                    + "/"
                    + Formats.bytes(memory.get("Total").asLong()),
                Formats.bytes(disk.get("Used").asLong())
                    + "/"
                    + Formats.bytes(disk.get("Size").asLong()),
                Formats.span(Duration.ofSeconds(host.get("Uptime").asLong()))));
  }
}
