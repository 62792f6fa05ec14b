package dev.davit.scheduler.plan;

import dev.davit.api.AssignedPort;
import dev.davit.api.HostNetwork;
import dev.davit.api.job.Group;
import dev.davit.api.job.Network;
import dev.davit.api.job.Port;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeUsage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The host ports that a group and its tasks ask for. */
final class PortRequests {
  private final List<Request> requests = new ArrayList<>();

  /** A port, with the task that asks for it; empty for the group. */
  private record Request(Port port, String task) {}

  PortRequests(Group group) {
    add(group.networks(), "");
    group.tasks().forEach(task -> add(task.resources().networks(), task.name()));
  }

  /** What stands in the way of the ports that cannot be chosen. */
  Optional<Obstacle> check(NodeRecord node, NodeUsage usage) {
    for (Request request : requests) {
      Port port = request.port();
      Optional<HostNetwork> network = networkOf(port, node);
      if (network.isEmpty()) {
        return Optional.of(
            Obstacle.filtered(
                "missing host network \"%s\" for port \"%s\""
                    .formatted(port.hostNetwork(), port.name()),
                "node %s has no host network \"%s\", which port \"%s\" asks for"
                    .formatted(node.name(), port.hostNetwork(), port.name())));
      }
      int number = port.staticPort();
      if (number > 0 && !port.data().flag("ignore_collision")) {
        if (node.ports().reserved().contains(number)
            || network.get().reservedPorts().contains(number)) {
          return collision(port, "is reserved on node " + node.name());
        }
        // Without host networks a port may be mapped on every address.
        if (node.hostNetworks().isEmpty()
            ? usage.holdsPort(number)
            : usage.holdsPort(network.get().address(), number)) {
          return collision(port, "is held by another allocation on node " + node.name());
        }
      }
    }
    return Optional.empty();
  }

  /** Empty if the node's dynamic ports have run out. */
  Optional<List<AssignedPort>> assign(NodeRecord node, NodeUsage usage, RandomGenerator random) {
    Set<Integer> taken = new HashSet<>();
    requests.forEach(request -> taken.add(request.port().staticPort()));
    List<AssignedPort> assigned = new ArrayList<>();
    for (Request request : requests) {
      Port port = request.port();
      HostNetwork network = networkOf(port, node).orElseThrow();
      Set<Integer> avoided = new HashSet<>(network.reservedPorts());
      avoided.addAll(taken);
      OptionalInt number =
          port.staticPort() > 0
              ? OptionalInt.of(port.staticPort())
              : choose(node.ports(), usage, avoided, random);
      if (number.isEmpty()) {
        return Optional.empty();
      }
      taken.add(number.getAsInt());
      AssignedPort plain = AssignedPort.of(port.name(), network.address(), number.getAsInt());
      AssignedPort mapped =
          port.to() == 0 ? plain : plain.mappedTo(port.to() > 0 ? port.to() : plain.port());
      assigned.add(request.task().isEmpty() ? mapped : mapped.ownedBy(request.task()));
    }
    return Optional.of(List.copyOf(assigned));
  }

  static Obstacle noneLeft(NodeRecord node) {
    return Obstacle.exhausted(
        "network: dynamic port selection failed",
        "node %s has too few free ports from %d to %d"
            .formatted(node.name(), node.ports().min(), node.ports().max()));
  }

  private static Optional<HostNetwork> networkOf(Port port, NodeRecord node) {
    String asked = port.hostNetwork().isEmpty() ? HostNetwork.DEFAULT : port.hostNetwork();
    String name = Constraints.resolve(asked, node).orElse("");
    return Stream.concat(
            node.hostNetworks().stream(),
            Stream.of(HostNetwork.of(HostNetwork.DEFAULT, "", node.address(), Set.of())))
        .filter(network -> network.name().equals(name))
        .findFirst();
  }

  private void add(List<Network> networks, String task) {
    for (Network network : networks) {
      network.ports().forEach(port -> requests.add(new Request(port, task)));
    }
  }

  /** The first free port from a random start; one that was just in use only as a last resort. */
  private static OptionalInt choose(
      NodeRecord.Ports range, NodeUsage usage, Set<Integer> taken, RandomGenerator random) {
    int size = range.max() - range.min() + 1;
    int start = random.nextInt(Math.max(1, size));
    OptionalInt lastResort = OptionalInt.empty();
    for (int i = 0; i < size; i++) {
      int port = range.min() + (start + i) % size;
      if (!taken.contains(port) && !range.reserved().contains(port) && !usage.holdsPort(port)) {
        if (!usage.justReleased(port)) {
          return OptionalInt.of(port);
        }
        lastResort = OptionalInt.of(port);
      }
    }
    return lastResort;
  }

  private static Optional<Obstacle> collision(Port port, String why) {
    return Optional.of(
        Obstacle.exhausted(
            "network: reserved port collision " + port.name() + "=" + port.staticPort(),
            "port %d (\"%s\") %s".formatted(port.staticPort(), port.name(), why)));
  }
}
