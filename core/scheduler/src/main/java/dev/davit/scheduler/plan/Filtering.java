package dev.davit.scheduler.plan;

import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.cluster.Placement;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What the placement filters among a group's hooks say of some nodes. */
final class Filtering {
  private static final Duration ASK_AGAIN = Duration.ofSeconds(1);

  private final Plan plan;
  private final JobVersion version;
  private final Group group;
  private final Set<String> hooks = new TreeSet<>();
  private final Set<String> silent = new TreeSet<>();

  private record Question(State state, Job job, Group group, int index, List<NodeSummary> nodes)
      implements Placement {
    @Override
    public List<Placement> pendingOn(String nodeId) {
      return state.allocationsOn(nodeId).stream()
          .map(Stored::value)
          .filter(one -> one.desired() == Desired.RUN && state.phaseOf(one) == Phase.PENDING)
          .map(this::about)
          .toList();
    }

    private Placement about(AllocationRecord placed) {
      Job its = state.get(Table.JOB_VERSIONS, placed.jobVersionKey()).orElseThrow().value().job();
      return new Question(
          state, its, its.group(placed.group()).orElseThrow(), placed.index(), List.of());
    }
  }

  Filtering(Plan plan, JobVersion version, Group group) {
    this.plan = plan;
    this.version = version;
    this.group = group;
  }

  /** Only nodes know which hooks filter, since the one that schedules may lack the bundle. */
  void noteHooksOf(NodeRecord node) {
    node.plugins()
        .forEach(
            (name, status) -> {
              if (status.filtersPlacement() && isNeeded(name)) {
                hooks.add(name);
              }
            });
  }

  boolean applies() {
    return !hooks.isEmpty();
  }

  /** By node id. */
  Map<String, Obstacle> obstacles(List<NodeRecord> nodes, int index) {
    Map<String, Obstacle> obstacles = new HashMap<>();
    for (String hook : hooks) {
      Optional<Map<String, String>> answer =
          silent.contains(hook) ? Optional.empty() : ask(hook, nodes, index);
      if (answer.isEmpty()) {
        silent.add(hook);
        plan.wakeBy(plan.now().plus(ASK_AGAIN));
      }
      for (NodeRecord node : nodes) {
        String why =
            answer.isPresent()
                ? answer.get().get(node.id())
                : "hook \"" + hook + "\" gives no answer on the agent that schedules";
        if (why != null) {
          obstacles.putIfAbsent(node.id(), Obstacle.filtered(why, why));
        }
      }
    }
    return obstacles;
  }

  private Optional<Map<String, String>> ask(String hook, List<NodeRecord> nodes, int index) {
    List<NodeSummary> summaries =
        nodes.stream().map(node -> node.summary(plan.state().stateOf(node.id()))).toList();
    return plan.planner()
        .filters()
        .ask(hook, new Question(plan.state(), version.job(), group, index, summaries));
  }

  private boolean isNeeded(String hook) {
    return version.neededHooks().getOrDefault(group.name(), Map.of()).values().stream()
        .anyMatch(ofTask -> ofTask.contains(hook));
  }
}
