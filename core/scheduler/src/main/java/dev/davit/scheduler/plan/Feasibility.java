package dev.davit.scheduler.plan;

import dev.davit.api.job.Constraint;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Network;
import dev.davit.api.job.Task;
import dev.davit.store.JobVersion;
import dev.davit.store.NodePool;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.PluginStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Whether a node may run a group, leaving room aside. */
final class Feasibility {
  private static final String ANY_REGION = "global";

  private final Job job;
  private final Group group;
  private final String region;
  private final List<String> datacenters;
  private final boolean inRegion;
  private final String pool;
  private final List<Task> tasks;
  private final Set<String> hooks = new TreeSet<>();
  private final List<Constraint> constraints = new ArrayList<>();

  Feasibility(JobVersion version, Group group, String region) {
    this.job = version.job();
    version.neededHooks().getOrDefault(group.name(), Map.of()).values().forEach(hooks::addAll);
    this.group = group;
    this.region = region;
    this.datacenters = job.datacenters();
    this.inRegion = List.of("", ANY_REGION, region).contains(job.region());
    this.pool = orDefault(job.nodePool());
    this.tasks = group.tasks();
    constraints.addAll(job.constraints());
    constraints.addAll(group.constraints());
    tasks.forEach(task -> constraints.addAll(task.constraints()));
  }

  /** What rules a node out, whatever runs on it. */
  Optional<Obstacle> check(NodeRecord node) {
    return location(node)
        .or(() -> constraints(node))
        .or(() -> drivers(node))
        .or(() -> hooks(node))
        .or(() -> networkMode(node));
  }

  /** What rules a node out because of where the job's other allocations are. */
  Optional<Obstacle> checkDistinct(NodeRecord node, Claims claims) {
    List<Constraint> ofJob = job.constraints();
    for (Constraint constraint : constraints) {
      Optional<String> scope =
          ofJob.contains(constraint) ? Optional.empty() : Optional.of(group.name());
      Optional<Obstacle> obstacle = Distinct.check(constraint, scope, node, claims);
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  /** A driver that is away for the moment is no reason to move a running allocation. */
  boolean mayStayOn(NodeRecord node, Claims claims) {
    return location(node)
        .or(() -> constraints(node))
        .or(() -> checkDistinct(node, claims))
        .isEmpty();
  }

  private Optional<Obstacle> location(NodeRecord node) {
    if (!inRegion) {
      return elsewhere("region", node, region, job.region());
    }
    if (!datacenters.isEmpty()
        && !datacenters.contains("*")
        && datacenters.stream().noneMatch(pattern -> matches(pattern, node.datacenter()))) {
      return elsewhere("datacenter", node, node.datacenter(), String.join("\" or \"", datacenters));
    }
    if (!pool.equals(NodePool.ALL) && !pool.equals(orDefault(node.pool()))) {
      return elsewhere("node pool", node, orDefault(node.pool()), pool);
    }
    return Optional.empty();
  }

  private static String orDefault(String pool) {
    return pool.isEmpty() ? NodePool.DEFAULT : pool;
  }

  private static Optional<Obstacle> elsewhere(
      String what, NodeRecord node, String actual, String wanted) {
    return Optional.of(
        Obstacle.elsewhere(
            what,
            "the job asks for %s \"%s\", but node %s is in \"%s\""
                .formatted(what, wanted, node.name(), actual)));
  }

  /** In a pattern, {@code *} stands for any text. */
  private static boolean matches(String pattern, String name) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1) {
      return pattern.equals(name);
    }
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int position = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], position);
      if (found < 0) {
        return false;
      }
      position = found + parts[i].length();
    }
    return name.substring(position).endsWith(parts[parts.length - 1]);
  }

  private Optional<Obstacle> constraints(NodeRecord node) {
    for (Constraint constraint : constraints) {
      Optional<Obstacle> obstacle = Constraints.check(constraint, node);
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  private Optional<Obstacle> drivers(NodeRecord node) {
    for (Task task : tasks) {
      PluginStatus driver = node.plugins().get(task.driver());
      if (driver == null || !driver.driver()) {
        return missing("node %s has no driver \"%s\"".formatted(node.name(), task.driver()));
      }
      if (!driver.available()) {
        String reason = driver.reason().isEmpty() ? "" : ": " + driver.reason();
        return missing(
            "driver \"%s\" is not available on node %s%s"
                .formatted(task.driver(), node.name(), reason));
      }
    }
    return Optional.empty();
  }

  private Optional<Obstacle> hooks(NodeRecord node) {
    for (String name : hooks) {
      PluginStatus hook = node.plugins().get(name);
      if (hook == null || !hook.available()) {
        String detail =
            hook == null
                ? "node %s has no hook \"%s\"".formatted(node.name(), name)
                : "hook \"%s\" is not available on node %s: %s"
                    .formatted(name, node.name(), hook.reason());
        return Optional.of(Obstacle.filtered("missing hooks", detail));
      }
    }
    return Optional.empty();
  }

  private Optional<Obstacle> networkMode(NodeRecord node) {
    String mode = group.networks().isEmpty() ? Network.HOST : group.networks().getFirst().mode();
    if (mode.equals(Network.HOST) || node.attributes().containsKey(Network.attributeOf(mode))) {
      return Optional.empty();
    }
    return Optional.of(
        Obstacle.filtered(
            "missing network",
            "node %s offers no network mode \"%s\": bridge and none need an agent that is root, and cni/NAME a file in its cni_config_dir too"
                .formatted(node.name(), mode)));
  }

  private static Optional<Obstacle> missing(String detail) {
    return Optional.of(Obstacle.filtered("missing drivers", detail));
  }
}
