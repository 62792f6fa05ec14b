package dev.davit.http.wire;

import dev.davit.api.AssignedPort;
import dev.davit.api.job.Group;
import dev.davit.api.job.Network;
import dev.davit.api.job.Task;
import dev.davit.store.AllocationRecord;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an allocation holds, in both the present and the older form, since clients read both. */
record ResourcesJson(AllocationRecord allocation, Group group) {
  Shape fields() {
    Shape tasks = new Shape();
    Shape olderTasks = new Shape();
    for (Task task : group.tasks()) {
      long cpu = cpuMhz(task);
      List<Shape> networks = networks(task.resources().networks(), Optional.of(task.name()));
      Shape memory =
          Shape.of("MemoryMB", task.resources().memoryMb())
              .and("MemoryMaxMB", task.resources().memoryMaxMb());
      tasks.put(
          task.name(),
          Shape.of("Cpu", Shape.of("CpuShares", cpu).and("ReservedCores", cores(task)))
              .and("Memory", memory)
              .and("Devices", OffersJson.devicesOf(allocation, task.name()))
              .and("Networks", networks));
      olderTasks.put(
          task.name(),
          older(cpu, task.resources().memoryMb(), 0, networks)
              .and("Cores", cores(task).size())
              .and("MemoryMaxMB", task.resources().memoryMaxMb()));
    }
    var total = allocation.resources();
    List<Shape> networks = networks(group.networks(), Optional.empty());
    Shape shared =
        Shape.of("DiskMB", total.diskMb())
            .and("Networks", networks)
            .and("Ports", ports(Optional.empty()).map(ResourcesJson::port));
    return Shape.of("AllocatedResources", Shape.of("Tasks", tasks).and("Shared", shared))
        .and("Resources", older(total.cpuMhz(), total.memoryMb(), total.diskMb(), networks))
        .and("SharedResources", older(0, 0, total.diskMb(), networks))
        .and("TaskResources", olderTasks);
  }

  private List<Integer> cores(Task task) {
    return allocation.cores().getOrDefault(task.name(), List.of());
  }

  /** Tasks with cores of their own share what the others leave of the allocation's total. */
  private long cpuMhz(Task task) {
    if (cores(task).isEmpty()) {
      return task.resources().cpuMhz();
    }
    long others =
        group.tasks().stream()
            .filter(other -> cores(other).isEmpty())
            .mapToLong(other -> other.resources().cpuMhz())
            .sum();
    int allCores = allocation.cores().values().stream().mapToInt(List::size).sum();
    return (allocation.resources().cpuMhz() - others) * cores(task).size() / allCores;
  }

  private Stream<AssignedPort> ports(Optional<String> owner) {
    return allocation.ports().stream().filter(port -> port.task().equals(owner));
  }

  private List<Shape> networks(List<Network> asked, Optional<String> owner) {
    return asked.stream()
        .map(
            network ->
                Shape.of("Mode", network.mode())
                    .and("IP", ports(owner).findFirst().map(AssignedPort::address).orElse(""))
                    .and("ReservedPorts", assigned(network, owner, true))
                    .and("DynamicPorts", assigned(network, owner, false)))
        .toList();
  }

  private List<Shape> assigned(Network network, Optional<String> owner, boolean fixed) {
    return network.ports().stream()
        .filter(asked -> fixed == (asked.staticPort() > 0))
        .flatMap(asked -> ports(owner).filter(port -> port.name().equals(asked.name())))
        .map(ResourcesJson::port)
        .toList();
  }

  private static Shape port(AssignedPort port) {
    return Shape.of("Label", port.name())
        .and("Value", port.port())
        .and("To", port.data().number("to"))
        .and("HostIP", port.address());
  }

  private static Shape older(long cpu, long memory, long disk, List<Shape> networks) {
    return Shape.of("CPU", cpu)
        .and("MemoryMB", memory)
        .and("DiskMB", disk)
        .and("Networks", networks);
  }
}
