package dev.davit.scheduler.plan;

import dev.davit.api.AssignedDevice;
import dev.davit.api.Device;
import dev.davit.api.data.Data;
import dev.davit.api.job.Constraint;
import dev.davit.api.job.Group;
import dev.davit.api.job.Task;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeUsage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The {@code device} blocks of a group's tasks. Each is met with devices of one kind. */
final class DeviceRequests {
  private static final String IDS = "${device.ids}";
  private static final String ATTRIBUTE = "${device.attr.";

  private final List<Request> requests = new ArrayList<>();

  /** The devices for one allocation, or what stands in the way. */
  record Choice(List<AssignedDevice> devices, Optional<Obstacle> obstacle) {}

  private record Request(String task, Data block) {
    String name() {
      return block.text("name");
    }

    /** A name is TYPE, VENDOR/TYPE or VENDOR/TYPE/MODEL. */
    boolean accepts(Device device) {
      return List.of(device.type(), device.vendor() + "/" + device.type(), device.kind())
              .contains(name())
          && block.blocks("constraint").stream().allMatch(rule -> meets(device, rule));
    }

    long affinityFor(Device device) {
      return block.blocks("affinity").stream()
          .filter(rule -> meets(device, rule))
          .mapToLong(rule -> rule.number("weight"))
          .sum();
    }
  }

  private record Offer(String provider, Device device, long affinity) {
    AssignedDevice givenTo(String task) {
      return AssignedDevice.of(provider, device, task);
    }
  }

  DeviceRequests(Group group) {
    for (Task task : group.tasks()) {
      for (Data block : task.resources().data().blocks("device")) {
        if (block.number("count") > 0) {
          requests.add(new Request(task.name(), block));
        }
      }
    }
  }

  /** How well the best devices of a node suit the affinities. */
  long affinityFor(NodeRecord node) {
    long sum = 0;
    for (Request request : requests) {
      sum += offers(request, node).stream().mapToLong(Offer::affinity).max().orElse(0);
    }
    return sum;
  }

  Choice choose(NodeRecord node, NodeUsage usage) {
    List<AssignedDevice> chosen = new ArrayList<>();
    Set<Device> taken = new HashSet<>();
    List<Request> fussiestFirst = new ArrayList<>(requests);
    fussiestFirst.sort(Comparator.comparingInt(request -> offers(request, node).size()));
    for (Request request : fussiestFirst) {
      List<Offer> offers = offers(request, node);
      List<Offer> free =
          offers.stream()
              .filter(offer -> !usage.holdsDevice(offer.provider(), offer.device().id()))
              .filter(offer -> !taken.contains(offer.device()))
              .toList();
      List<Offer> best = best(request, free);
      if (best.isEmpty()) {
        return new Choice(
            List.of(), Optional.of(shortage(request, node, !best(request, offers).isEmpty())));
      }
      for (Offer offer : best) {
        taken.add(offer.device());
        chosen.add(offer.givenTo(request.task()));
      }
    }
    return new Choice(List.copyOf(chosen), Optional.empty());
  }

  private static List<Offer> offers(Request request, NodeRecord node) {
    List<Offer> offers = new ArrayList<>();
    node.plugins()
        .forEach(
            (provider, status) ->
                status.devices().stream()
                    .filter(device -> status.available() && request.accepts(device))
                    .forEach(
                        device ->
                            offers.add(new Offer(provider, device, request.affinityFor(device)))));
    return offers;
  }

  /** As many as are asked for, of the kind that suits best; or none. */
  private static List<Offer> best(Request request, List<Offer> offers) {
    long count = request.block().number("count");
    return offers.stream()
        .sorted(Comparator.comparingLong(Offer::affinity).reversed())
        .collect(
            Collectors.groupingBy(
                offer -> offer.device().kind(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(alike -> alike.size() >= count)
        .map(alike -> alike.subList(0, (int) count))
        .max(Comparator.comparingLong(alike -> alike.stream().mapToLong(Offer::affinity).sum()))
        .orElse(List.of());
  }

  private static Obstacle shortage(Request request, NodeRecord node, boolean inUse) {
    String needs =
        "task \"%s\" needs %d of device \"%s\", but "
            .formatted(request.task(), request.block().number("count"), request.name());
    return inUse
        ? Obstacle.exhausted("devices", needs + "other tasks hold those of node " + node.name())
        : Obstacle.filtered(
            "missing devices", needs + "node " + node.name() + " has too few that match");
  }

  private static boolean meets(Device device, Data block) {
    Constraint rule = new Constraint(block);
    // A list of ids says which devices will do, so each need only be among them.
    boolean listsIds =
        rule.operator().startsWith("set_contains")
            && List.of(rule.attribute(), rule.value()).contains(IDS);
    Optional<String> left = resolve(rule.attribute(), device);
    Optional<String> right = resolve(rule.value(), device);
    Optional<Quantity> one = left.flatMap(Quantity::parse);
    Optional<Quantity> other = right.flatMap(Quantity::parse);
    try {
      if (one.isPresent() && other.isPresent()) {
        return one.get().unit().equals(other.get().unit())
            && Constraints.holds(
                rule.operator(), one.map(Quantity::digits), other.map(Quantity::digits));
      }
      return Constraints.holds(listsIds ? "set_contains_any" : rule.operator(), left, right);
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private static Optional<String> resolve(String target, Device device) {
    if (target.startsWith(ATTRIBUTE) && target.endsWith("}")) {
      return Optional.ofNullable(
          device.attributes().get(target.substring(ATTRIBUTE.length(), target.length() - 1)));
    }
    return switch (target) {
      case "${device.vendor}" -> Optional.of(device.vendor());
      case "${device.type}" -> Optional.of(device.type());
      case "${device.model}" -> Optional.of(device.model());
      case IDS -> Optional.of(device.id());
      default -> Optional.of(target).filter(text -> !text.startsWith("${"));
    };
  }
}
