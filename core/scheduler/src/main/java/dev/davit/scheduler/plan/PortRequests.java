package dev.davit.scheduler.plan;

import dev.davit.api.AssignedPort;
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
      if (!List.of("", "default").contains(port.hostNetwork())) {
        return Optional.of(
            Obstacle.filtered(
                "missing host network \"%s\" for port \"%s\""
                    .formatted(port.hostNetwork(), port.name()),
                "node %s has no host network \"%s\", which port \"%s\" asks for"
                    .formatted(node.name(), port.hostNetwork(), port.name())));
      }
      int number = port.staticPort();
      if (number > 0 && !port.data().flag("ignore_collision")) {
        if (node.ports().reserved().contains(number)) {
          return collision(port, "is reserved on node " + node.name());
        }
        if (usage.holdsPort(number)) {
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
      OptionalInt number =
          port.staticPort() > 0
              ? OptionalInt.of(port.staticPort())
              : choose(node.ports(), usage, taken, random);
      if (number.isEmpty()) {
        return Optional.empty();
      }
      taken.add(number.getAsInt());
      AssignedPort plain = AssignedPort.of(port.name(), node.address(), number.getAsInt());
      AssignedPort mapped = port.to() > 0 ? plain.mappedTo(port.to()) : plain;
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
