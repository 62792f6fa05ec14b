package dev.davit.store;

import dev.davit.api.Device;
import dev.davit.api.HostNetwork;
import dev.davit.api.HostVolume;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.data.Data;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a node offers. Only that node writes it.
 *
 * @param address the IP address of its tasks' host ports
 * @param plugins the drivers and hooks that it has, usable or not, by name
 */
public record NodeRecord(
    String id,
    String name,
    String datacenter,
    String pool,
    String nodeClass,
    String address,
    Map<String, String> attributes,
    Map<String, String> meta,
    Amounts capacity,
    Amounts reserved,
    int cores,
    Ports ports,
    Map<String, PluginStatus> plugins) {

  /** The attribute that a node has for a driver whose tasks run elsewhere. */
  public static String remoteAttribute(String driver) {
    return "driver." + driver + ".remote";
  }

  /** Whether the driver's tasks run elsewhere, and so take none of the node's CPU or memory. */
  public boolean isRemote(String driver) {
    return attributes.containsKey(remoteAttribute(driver));
  }

  public List<HostNetwork> hostNetworks() {
    return plugins.values().stream().flatMap(plugin -> plugin.hostNetworks().stream()).toList();
  }

  /** An amount of each resource. */
  public record Amounts(long cpuMhz, long memoryMb, long diskMb) {
    public static final Amounts NONE = new Amounts(0, 0, 0);

    public Amounts plus(Amounts other) {
      return new Amounts(cpuMhz + other.cpuMhz, memoryMb + other.memoryMb, diskMb + other.diskMb);
    }

    public Amounts minus(Amounts other) {
      return new Amounts(cpuMhz - other.cpuMhz, memoryMb - other.memoryMb, diskMb - other.diskMb);
    }
  }

  /** The range for dynamic ports, and the ports that no task gets. */
  public record Ports(int min, int max, Set<Integer> reserved) {}

  /** A driver or hook; {@code reason} says why it is not available, and how to mend that. */
  public record PluginStatus(
      boolean driver,
      boolean available,
      String reason,
      List<Device> devices,
      List<HostVolume> hostVolumes,
      List<HostNetwork> hostNetworks,
      boolean filtersPlacement) {
    public PluginStatus(boolean driver, boolean available, String reason) {
      this(driver, available, reason, List.of(), List.of(), List.of(), false);
    }
  }

  /** As plugins see it. */
  public NodeSummary summary(NodeState state) {
    return new NodeSummary(
        Data.builder()
            .put("id", id)
            .put("name", name)
            .put("datacenter", datacenter)
            .put("attributes", attributes)
            .put("meta", meta)
            .put("down", state.isDown())
            .build());
  }
}
