package dev.davit.scheduler.plan;

import dev.davit.scheduler.RejectedException;
import dev.davit.scheduler.Scheduler.Draining;
import dev.davit.store.DrainOrder;
import dev.davit.store.NodeState;
import dev.davit.store.NodeState.Drain;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plans changes to a node's state. Its allocations follow, as each job is planned. */
public record NodeRequests(Planner planner) {
  public Plan drain(String nodeId, Draining how) {
    NodeState node = require(nodeId);
    Instant now = planner.now();
    return writing(
        node.with(
            new Drain(
                Drain.Stage.DRAINING,
                node.drain().map(Drain::started).orElse(now),
                now,
                how.deadline().map(now::plus).orElse(null),
                how.ignoreSystemJobs(),
                merged(node.drain().map(Drain::meta).orElse(Map.of()), how.meta()))));
  }

  public Plan cancelDrain(String nodeId, boolean markEligible, Map<String, String> meta) {
    NodeState node = require(nodeId);
    NodeState cancelled =
        node.drain()
            .map(drain -> drain.with(merged(drain.meta(), meta)))
            .map(drain -> node.with(drain.at(Drain.Stage.CANCELED, planner.now())))
            .orElse(node);
    return writing(markEligible ? cancelled.withEligibility(true, planner.now()) : cancelled);
  }

  public Plan setEligible(String nodeId, boolean eligible) {
    NodeState node = require(nodeId);
    if (eligible && node.isDraining()) {
      throw RejectedException.invalid(
          "the node is draining, so it cannot be eligible: disable the drain first");
    }
    return writing(node.withEligibility(eligible, planner.now()));
  }

  /** Forgets a node that is down. */
  public Plan purge(String nodeId) {
    if (!require(nodeId).isDown()) {
      throw RejectedException.conflict("the node is not down: stop its agent first");
    }
    if (planner.state().allocationsOn(nodeId).stream()
        .anyMatch(it -> !planner.state().phaseOf(it.value()).isTerminal())) {
      throw RejectedException.conflict(
          "allocations on the node may still come back: stop them, or drain it with -force");
    }
    Plan plan = new Plan(planner);
    plan.delete(Table.NODES, nodeId);
    plan.delete(Table.NODE_STATES, nodeId);
    return plan;
  }

  /** Ends a drain that has nothing left to move. */
  public Plan review(String nodeId) {
    NodeState node = planner.state().stateOf(nodeId);
    Drain drain = node.drain().orElse(null);
    Plan plan = new Plan(planner);
    if (drain == null) {
      return plan;
    }
    DrainOrder order = new DrainOrder(planner.state(), drain, planner.now());
    boolean patient = !drain.isOverdue(planner.now()) && !node.isDown();
    if (patient && !order.handingOverOn(nodeId).isEmpty()) {
      Optional.ofNullable(drain.deadline()).ifPresent(plan::wakeBy);
    } else if (order.remainingOn(nodeId).isEmpty()) {
      plan.put(Table.NODE_STATES, node.with(drain.at(Drain.Stage.COMPLETE, planner.now())));
    }
    return plan;
  }

  private NodeState require(String nodeId) {
    if (planner.state().get(Table.NODES, nodeId).isEmpty()) {
      throw RejectedException.notFound("node", nodeId);
    }
    return planner.state().stateOf(nodeId);
  }

  private Plan writing(NodeState node) {
    Plan plan = new Plan(planner);
    plan.put(Table.NODE_STATES, node);
    return plan;
  }

  private static Map<String, String> merged(Map<String, String> old, Map<String, String> added) {
    Map<String, String> meta = new TreeMap<>(old);
    meta.putAll(added);
    return meta;
  }
}
