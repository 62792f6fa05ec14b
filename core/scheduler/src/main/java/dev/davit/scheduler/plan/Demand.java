package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Resources;
import dev.davit.api.job.Task;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeUsage;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The processor, memory and disk that one allocation of a group takes on one node. */
final class Demand {
  /** Beyond any machine, yet small enough that sums cannot overflow. */
  private static final long ENORMOUS = 1L << 44;

  private final NodeRecord node;
  private final List<Task> tasks;
  private final Amounts amounts;
  private final long cores;

  Demand(Group group, NodeRecord node) {
    this.node = node;
    this.tasks = group.tasks().stream().filter(task -> !node.isRemote(task.driver())).toList();
    long perCore = node.capacity().cpuMhz() / Math.max(1, node.cores());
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

  Optional<Obstacle> check(NodeUsage usage) {
    Amounts total = node.capacity().minus(node.reserved());
    Amounts used = usage.amounts();
    long heldCores = cores == 0 ? 0 : node.cores() - freeCores(usage).count();
    return check("cores", "cores", cores, heldCores, node.cores())
        .or(() -> check("cpu", "MHz of CPU", amounts.cpuMhz(), used.cpuMhz(), total.cpuMhz()))
        .or(
            () ->
                check(
                    "memory",
                    "MB of memory",
                    amounts.memoryMb(),
                    used.memoryMb(),
                    total.memoryMb()))
        .or(() -> check("disk", "MB of disk", amounts.diskMb(), used.diskMb(), total.diskMb()));
  }

  /** By task, the lowest cores that are free. Only after {@link #check} has passed. */
  Map<String, List<Integer>> chooseCores(NodeUsage usage) {
    if (cores == 0) {
      return Map.of();
    }
    Iterator<Integer> free = freeCores(usage).iterator();
    Map<String, List<Integer>> chosen = new LinkedHashMap<>();
    for (Task task : tasks) {
      int count = task.resources().cores();
      if (count > 0) {
        chosen.put(task.name(), Stream.generate(free::next).limit(count).toList());
      }
    }
    return Collections.unmodifiableMap(chosen);
  }

  private IntStream freeCores(NodeUsage usage) {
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

  private Optional<Obstacle> check(String cause, String unit, long asked, long used, long total) {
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
