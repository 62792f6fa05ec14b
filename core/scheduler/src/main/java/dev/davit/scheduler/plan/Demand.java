package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Resources;
import dev.davit.api.job.Task;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeUsage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The processor, memory and disk that one allocation of a group takes on nodes of one kind. */
final class Demand {
  /** Beyond any machine, yet small enough that sums cannot overflow. */
  private static final long ENORMOUS = 1L << 44;

  private final List<Task> tasks;
  private final Amounts amounts;
  private final long cores;

  /** What of a node has a bearing on it. */
  private record Basis(List<String> remoteDrivers, long mhzPerCore) {}

  /** Works it out once for each kind of node. */
  static Function<NodeRecord, Demand> of(Group group) {
    List<String> drivers = group.tasks().stream().map(Task::driver).distinct().toList();
    Map<Basis, Demand> known = new HashMap<>();
    return node -> {
      List<String> remote = new ArrayList<>(drivers);
      remote.removeIf(driver -> !node.isRemote(driver));
      Basis basis = new Basis(remote, node.capacity().cpuMhz() / Math.max(1, node.cores()));
      return known.computeIfAbsent(basis, _ -> new Demand(group, basis));
    };
  }

  private Demand(Group group, Basis basis) {
    this.tasks =
        group.tasks().stream()
            .filter(task -> !basis.remoteDrivers().contains(task.driver()))
            .toList();
    long perCore = basis.mhzPerCore();
    this.cores = tasks.stream().mapToLong(task -> task.resources().cores()).sum();
    this.amounts =
        new Amounts(
            peak(asked -> asked.cores() > 0 ? asked.cores() * perCore : asked.cpuMhz()),
            peak(Resources::memoryMb),
            Math.clamp(group.diskMb(), 0, ENORMOUS));
  }

  Amounts amounts() {
    return amounts;
  }

  /** A quick look, which leaves whole cores aside. */
  boolean fitsIn(Amounts free) {
    return amounts.cpuMhz() <= Math.max(0, free.cpuMhz())
        && amounts.memoryMb() <= Math.max(0, free.memoryMb())
        && amounts.diskMb() <= Math.max(0, free.diskMb());
  }

  Optional<Obstacle> check(NodeRecord node, NodeUsage usage) {
    Amounts total = node.capacity().minus(node.reserved());
    Amounts used = usage.amounts();
    long heldCores = cores == 0 ? 0 : node.cores() - freeCores(node, usage).count();
    return check(node, "cores", "cores", cores, heldCores, node.cores())
        .or(() -> check(node, "cpu", "MHz of CPU", amounts.cpuMhz(), used.cpuMhz(), total.cpuMhz()))
        .or(
            () ->
                check(
                    node,
                    "memory",
                    "MB of memory",
                    amounts.memoryMb(),
                    used.memoryMb(),
                    total.memoryMb()))
        .or(
            () ->
                check(node, "disk", "MB of disk", amounts.diskMb(), used.diskMb(), total.diskMb()));
  }

  /** By task, the lowest cores that are free. Only after {@link #check} has passed. */
  Map<String, List<Integer>> chooseCores(NodeRecord node, NodeUsage usage) {
    if (cores == 0) {
      return Map.of();
    }
    Iterator<Integer> free = freeCores(node, usage).iterator();
    Map<String, List<Integer>> chosen = new LinkedHashMap<>();
    for (Task task : tasks) {
      int count = task.resources().cores();
      if (count > 0) {
        chosen.put(task.name(), Stream.generate(free::next).limit(count).toList());
      }
    }
    return Collections.unmodifiableMap(chosen);
  }

  private static IntStream freeCores(NodeRecord node, NodeUsage usage) {
    return IntStream.range(0, node.cores()).filter(core -> !usage.holdsCore(core));
  }

  /** Tasks that run before or after the main ones can use the same resources. */
  private long peak(ToLongFunction<Resources> amount) {
    long throughout = 0;
    long before = 0;
    long during = 0;
    long after = 0;
    for (Task task : tasks) {
      long asked = Math.clamp(amount.applyAsLong(task.resources()), 0, ENORMOUS);
      if (task.lifecycle().equals(Task.POSTSTOP)) {
        after += asked;
      } else if (!task.lifecycle().equals(Task.PRESTART)) {
        during += asked;
      } else if (task.isSidecar()) {
        throughout += asked;
      } else {
        before += asked;
      }
    }
    return throughout + Math.max(during, Math.max(before, after));
  }

  private static Optional<Obstacle> check(
      NodeRecord node, String cause, String unit, long asked, long used, long total) {
    if (asked == 0 || used + asked <= total) {
      return Optional.empty();
    }
    String but =
        asked > total
            ? "node %s has only %d for tasks".formatted(node.name(), Math.max(0, total))
            : "other allocations hold too much of the %d on node %s".formatted(total, node.name());
    return Optional.of(
        Obstacle.exhausted(cause, "it needs %d %s, but %s".formatted(asked, unit, but)));
  }
}
