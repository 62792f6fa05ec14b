package dev.davit.http.events;

import static dev.davit.store.Table.ALLOCATIONS;
import static dev.davit.store.Table.DEPLOYMENTS;
import static dev.davit.store.Table.EVALUATIONS;
import static dev.davit.store.Table.JOBS;
import static dev.davit.store.Table.NODES;
import static dev.davit.store.Table.NODE_POOLS;
import static dev.davit.store.Table.STATUSES;

import dev.davit.api.http.Caller;
import dev.davit.http.wire.AllocationJson;
import dev.davit.http.wire.DeploymentJson;
import dev.davit.http.wire.EvaluationJson;
import dev.davit.http.wire.JobJson;
import dev.davit.http.wire.NodeJson;
import dev.davit.http.wire.PartitionJson;
import dev.davit.store.AllocationRecord;
import dev.davit.store.Change;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.NodePool;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeState;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The events of one change, as one caller may see them. */
record Events(State before, Change change, Caller caller) {
  static final List<String> TOPICS =
      List.of("Job", "Evaluation", "Allocation", "Deployment", "Node", "NodePool");

  Stream<Event> all() {
    Stream<String> allocations =
        Stream.concat(change.keys(ALLOCATIONS).stream(), change.keys(STATUSES).stream()).distinct();
    return Stream.of(
            written(JOBS).map(this::job),
            deleted(JOBS).map(head -> job(head, "JobDeregistered", before)),
            written(EVALUATIONS).map(this::evaluation),
            allocations.flatMap(id -> after().get(ALLOCATIONS, id).stream()).map(this::allocation),
            written(DEPLOYMENTS).map(this::deployment),
            written(NODES).map(node -> node(node, "NodeRegistration")),
            written(Table.NODE_STATES).flatMap(state -> nodeState(state.value())),
            deleted(NODES).map(node -> node(node, "NodeDeregistration")),
            written(NODE_POOLS).map(pool -> pool(pool, "NodePoolUpserted")),
            deleted(NODE_POOLS).map(pool -> pool(pool, "NodePoolDeleted")))
        .flatMap(Function.identity());
  }

  private State after() {
    return change.state();
  }

  private <T> Stream<Stored<T>> written(Table<T> table) {
    return change.keys(table).stream().flatMap(key -> after().get(table, key).stream());
  }

  private <T> Stream<Stored<T>> deleted(Table<T> table) {
    return change.keys(table).stream()
        .filter(key -> after().get(table, key).isEmpty())
        .flatMap(key -> before.get(table, key).stream());
  }

  private Event job(Stored<JobRecord> head) {
    JobKey key = head.value().key();
    if (before
        .job(key)
        .filter(old -> old.value().version() == head.value().version())
        .isPresent()) {
      return job(head, "AllocationUpdated", after()); // Nomad, too, names the cause.
    }
    boolean stopped = after().latestVersion(key).orElseThrow().value().stopped();
    return job(head, stopped ? "JobDeregistered" : "JobRegistered", after());
  }

  private Event job(Stored<JobRecord> head, String type, State state) {
    JobKey key = head.value().key();
    return new Event(
        "Job",
        type,
        key.id(),
        key.namespace(),
        List.of(),
        () -> new JobJson(state, caller).latest(head));
  }

  private Event evaluation(Stored<Evaluation> stored) {
    Evaluation evaluation = stored.value();
    return new Event(
        "Evaluation",
        "EvaluationUpdated",
        evaluation.id(),
        evaluation.job().namespace(),
        List.of(evaluation.job().id(), evaluation.deploymentId()),
        () -> new EvaluationJson(after()).full(stored));
  }

  private Event allocation(Stored<AllocationRecord> stored) {
    AllocationRecord allocation = stored.value();
    return new Event(
        "Allocation",
        change.keys(ALLOCATIONS).contains(allocation.id()) ? "PlanResult" : "AllocationUpdated",
        allocation.id(),
        allocation.job().namespace(),
        List.of(allocation.job().id(), allocation.rollout().deploymentId()),
        () -> new AllocationJson(after(), caller).stubWithResources(stored));
  }

  private Event deployment(Stored<Deployment> stored) {
    Deployment deployment = stored.value();
    return new Event(
        "Deployment",
        "DeploymentStatusUpdate",
        deployment.id(),
        deployment.job().namespace(),
        List.of(deployment.job().id()),
        () -> new DeploymentJson(after()).full(stored));
  }

  private Stream<Event> nodeState(NodeState now) {
    NodeState old = before.stateOf(now.nodeId());
    String other = old.eligible() == now.eligible() ? "NodeRegistration" : "NodeEligibility";
    String type = Objects.equals(old.lastDrain(), now.lastDrain()) ? other : "NodeDrain";
    return after().get(NODES, now.nodeId()).stream().map(node -> node(node, type));
  }

  private Event node(Stored<NodeRecord> node, String type) {
    return new Event(
        "Node", type, node.value().id(), "", List.of(), () -> NodeJson.of(after(), node));
  }

  private static Event pool(Stored<NodePool> pool, String type) {
    return new Event(
        "NodePool", type, pool.value().name(), "", List.of(), () -> PartitionJson.pool(pool));
  }
}
