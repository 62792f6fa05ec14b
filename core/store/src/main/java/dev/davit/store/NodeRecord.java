package dev.davit.store;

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
  public record PluginStatus(boolean driver, boolean available, String reason) {}
}
