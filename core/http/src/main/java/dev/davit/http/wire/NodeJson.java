package dev.davit.http.wire;

import dev.davit.store.NodeRecord;
import dev.davit.store.Stored;
import java.util.stream.Collectors;

/** Nodes. The only node is the one that answers, so it is ready. */
public final class NodeJson {
  private NodeJson() {}

  public static Shape of(Stored<NodeRecord> stored) {
    NodeRecord node = stored.value();
    String reservedPorts =
        node.ports().reserved().stream()
            .sorted()
            .map(String::valueOf)
            .collect(Collectors.joining(","));
    Shape drivers = new Shape();
    node.plugins()
        .forEach(
            (name, plugin) -> {
              if (plugin.driver()) {
                drivers.put(name, driver(plugin));
              }
            });
    return Shape.of("ID", node.id())
        .and("Name", node.name())
        .and("Address", node.address())
        .and("Datacenter", node.datacenter())
        .and("NodePool", node.pool())
        .and("NodeClass", node.nodeClass())
        .and("Status", "ready")
        .and("StatusDescription", "")
        .and("SchedulingEligibility", "eligible")
        .and("Drain", false)
        .and("Drivers", drivers)
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", stored.modifyIndex())
        .and("Attributes", node.attributes())
        .and("Meta", node.meta())
        .and("HostVolumes", OffersJson.hostVolumes(node))
        .and(
            "NodeResources",
            amounts(node.capacity())
                .and("Cpu", cpu(node.capacity()).and("TotalCpuCores", node.cores()))
                .and("Devices", OffersJson.devices(node))
                .and("MinDynamicPort", node.ports().min())
                .and("MaxDynamicPort", node.ports().max()))
        .and(
            "ReservedResources",
            amounts(node.reserved()).and("Networks", Shape.of("ReservedHostPorts", reservedPorts)));
  }

  private static Shape driver(NodeRecord.PluginStatus driver) {
    return Shape.of("Detected", true)
        .and("Healthy", driver.available())
        .and("HealthDescription", driver.available() ? "Healthy" : driver.reason());
  }

  private static Shape amounts(NodeRecord.Amounts amounts) {
    return Shape.of("Cpu", cpu(amounts))
        .and("Memory", Shape.of("MemoryMB", amounts.memoryMb()))
        .and("Disk", Shape.of("DiskMB", amounts.diskMb()));
  }

  private static Shape cpu(NodeRecord.Amounts amounts) {
    return Shape.of("CpuShares", amounts.cpuMhz());
  }
}
