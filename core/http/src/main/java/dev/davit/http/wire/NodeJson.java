package dev.davit.http.wire;

import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.stream.Collectors;

/** Nodes. */
public final class NodeJson {
  private NodeJson() {}

  public static Shape of(State state, Stored<NodeRecord> stored) {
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
    long changed = state.get(Table.NODE_STATES, node.id()).map(Stored::modifyIndex).orElse(0L);
    return NodeStateJson.of(state, node.id())
        .and("ID", node.id())
        .and("Name", node.name())
        .and("Address", node.address())
        .and("Datacenter", node.datacenter())
        .and("NodePool", node.pool())
        .and("NodeClass", node.nodeClass())
        .and("Drivers", drivers)
        .and("Allocated", allocated(state.usageOf(node.id()).amounts()))
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", Math.max(stored.modifyIndex(), changed))
        .and("Attributes", node.attributes())
        .and("Meta", node.meta())
        .and("HostNetworks", OffersJson.hostNetworks(node))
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

  private static Shape allocated(NodeRecord.Amounts held) {
    return cpu(held).and("MemoryMB", held.memoryMb()).and("DiskMB", held.diskMb());
  }

  private static Shape cpu(NodeRecord.Amounts amounts) {
    return Shape.of("CpuShares", amounts.cpuMhz());
  }
}
