package dev.davit.store.internal;

import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.store.AllocationRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeUsage;
import java.util.ArrayList;
import java.util.List;
import org.pcollections.HashTreePBag;
import org.pcollections.PBag;

/** A node's running totals, so that placing never walks the node's allocations. */
record Usage(
    Amounts amounts,
    PBag<Integer> cores,
    PBag<String> devices,
    PBag<Integer> ports,
    PBag<String> sockets,
    List<Integer> released)
    implements NodeUsage {
  static final Usage NONE =
      new Usage(
          Amounts.NONE,
          HashTreePBag.empty(),
          HashTreePBag.empty(),
          HashTreePBag.empty(),
          HashTreePBag.empty(),
          List.of());

  private static final int REMEMBERED_PORTS = 256;

  @Override
  public boolean holdsCore(int core) {
    return cores.contains(core);
  }

  @Override
  public boolean holdsDevice(String provider, String id) {
    return devices.contains(provider + "/" + id);
  }

  @Override
  public boolean holdsPort(int port) {
    return ports.contains(port);
  }

  @Override
  public boolean holdsPort(String address, int port) {
    return sockets.contains(address + " " + port);
  }

  @Override
  public boolean justReleased(int port) {
    return released.contains(port);
  }

  Usage plus(AllocationRecord allocation) {
    return new Usage(
        amounts.plus(allocation.resources()),
        cores.plusAll(coresOf(allocation)),
        devices.plusAll(devicesOf(allocation)),
        ports.plusAll(portsOf(allocation)),
        sockets.plusAll(socketsOf(allocation)),
        released);
  }

  Usage minus(AllocationRecord allocation) {
    return new Usage(
        amounts.minus(allocation.resources()),
        withoutOneOfEach(cores, coresOf(allocation)),
        withoutOneOfEach(devices, devicesOf(allocation)),
        withoutOneOfEach(ports, portsOf(allocation)),
        withoutOneOfEach(sockets, socketsOf(allocation)),
        released);
  }

  Usage remembering(AllocationRecord ended) {
    if (ended.ports().isEmpty()) {
      return this;
    }
    List<Integer> latest = portsOf(ended);
    latest.addAll(released);
    int kept = Math.min(latest.size(), REMEMBERED_PORTS);
    return new Usage(amounts, cores, devices, ports, sockets, List.copyOf(latest.subList(0, kept)));
  }

  private static <T> PBag<T> withoutOneOfEach(PBag<T> bag, List<T> items) {
    PBag<T> rest = bag;
    for (T item : items) {
      rest = rest.minus(item);
    }
    return rest;
  }

  private static List<Integer> coresOf(AllocationRecord allocation) {
    List<Integer> numbers = new ArrayList<>();
    for (List<Integer> ofTask : allocation.cores().values()) {
      numbers.addAll(ofTask);
    }
    return numbers;
  }

  private static List<Integer> portsOf(AllocationRecord allocation) {
    List<Integer> numbers = new ArrayList<>();
    for (AssignedPort port : allocation.ports()) {
      numbers.add(port.port());
    }
    return numbers;
  }

  private static List<String> socketsOf(AllocationRecord allocation) {
    List<String> names = new ArrayList<>();
    for (AssignedPort port : allocation.ports()) {
      names.add(port.address() + " " + port.port());
    }
    return names;
  }

  private static List<String> devicesOf(AllocationRecord allocation) {
    List<String> names = new ArrayList<>();
    for (AssignedDevice held : allocation.devices()) {
      names.add(held.provider() + "/" + held.device().id());
    }
    return names;
  }
}
