package dev.davit.http.wire;

import dev.davit.api.AssignedDevice;
import dev.davit.api.Device;
import dev.davit.api.HostNetwork;
import dev.davit.store.AllocationRecord;
import dev.davit.store.NodeRecord;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host volumes, host networks and devices that a node's plugins offer. Nomad says null for
 * none.
 */
final class OffersJson {
  private OffersJson() {}

  static @Nullable Shape hostVolumes(NodeRecord node) {
    Shape volumes = new Shape();
    node.plugins().values().stream()
        .flatMap(plugin -> plugin.hostVolumes().stream())
        .forEach(
            volume ->
                volumes.put(
                    volume.name(),
                    Shape.of("Name", volume.name())
                        .and("Path", volume.path().toString())
                        .and("ReadOnly", volume.isReadOnly())));
    return volumes.isEmpty() ? null : volumes;
  }

  static @Nullable Shape hostNetworks(NodeRecord node) {
    Shape networks = new Shape();
    for (HostNetwork network : node.hostNetworks()) {
      String address = network.address();
      String reserved =
          network.reservedPorts().stream().map(String::valueOf).collect(Collectors.joining(","));
      networks.put(
          network.name(),
          Shape.of("Name", network.name())
              .and("CIDR", address + (address.contains(":") ? "/128" : "/32"))
              .and("Interface", network.interfaceName())
              .and("ReservedPorts", reserved));
    }
    return networks.isEmpty() ? null : networks;
  }

  static @Nullable List<Shape> devices(NodeRecord node) {
    List<Shape> kinds =
        byKind(node.plugins().values().stream().flatMap(plugin -> plugin.devices().stream()))
            .stream()
            .map(OffersJson::offered)
            .toList();
    return kinds.isEmpty() ? null : kinds;
  }

  static @Nullable List<Shape> devicesOf(AllocationRecord allocation, String task) {
    Stream<AssignedDevice> held =
        allocation.devices().stream().filter(device -> device.task().equals(task));
    List<Shape> kinds =
        byKind(held.map(AssignedDevice::device)).stream()
            .map(alike -> kind(alike).and("DeviceIDs", alike.stream().map(Device::id).toList()))
            .toList();
    return kinds.isEmpty() ? null : kinds;
  }

  private static Shape offered(List<Device> alike) {
    return kind(alike)
        .and(
            "Instances",
            alike.stream().map(one -> Shape.of("ID", one.id()).and("Healthy", true)).toList())
        .and(
            "Attributes",
            Shape.ofEach(alike.getFirst().attributes(), text -> Shape.of("String", text)));
  }

  private static Shape kind(List<Device> alike) {
    Device first = alike.getFirst();
    return Shape.of("Vendor", first.vendor()).and("Type", first.type()).and("Name", first.model());
  }

  private static Collection<List<Device>> byKind(Stream<Device> devices) {
    return devices
        .collect(Collectors.groupingBy(Device::kind, TreeMap::new, Collectors.toList()))
        .values();
  }
}
