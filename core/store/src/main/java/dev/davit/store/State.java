package dev.davit.store;

import dev.davit.api.job.Job;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** All records at one revision. */
public interface State {
  long revision();

  /** A revision since which nothing in the table has been written or deleted. */
  long revision(Table<?> table);

  <T> Optional<Stored<T>> get(Table<T> table, String key);

  /** In key order. */
  default <T> List<Stored<T>> all(Table<T> table) {
    return withPrefix(table, "");
  }

  /** The records whose key starts with {@code prefix}, in key order. */
  <T> List<Stored<T>> withPrefix(Table<T> table, String prefix);

  /**
   * The versions, evaluations, deployments or allocations under a job's name, in key order, with
   * those that a purged job has left until its tasks have ended.
   */
  <T> List<Stored<T>> filedUnder(Table<T> table, JobKey job);

  List<Stored<AllocationRecord>> allocationsOn(String nodeId);

  NodeUsage usageOf(String nodeId);

  /** What the state would be with one more write. Cheap, and changes nothing. */
  <T> State supposing(Table<T> table, T record);

  State supposingDeleted(Table<?> table, String key);

  default Optional<Stored<JobRecord>> job(JobKey job) {
    return get(Table.JOBS, job.toString());
  }

  default Optional<Stored<JobVersion>> latestVersion(JobKey job) {
    return job(job)
        .flatMap(head -> get(Table.JOB_VERSIONS, JobVersion.key(job, head.value().version())));
  }

  default Optional<Stored<Evaluation>> latestEvaluation(JobKey job) {
    return job(job).flatMap(head -> get(Table.EVALUATIONS, head.value().evaluationId()));
  }

  /** By group, what waits for room now. */
  default Map<String, Unplaced> unplaced(JobKey job) {
    return latestEvaluation(job).map(found -> found.value().unplaced()).orElse(Map.of());
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<JobVersion>> versionsOf(JobKey job) {
    return unpurged(Table.JOB_VERSIONS, job, JobVersion::version);
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<Evaluation>> evaluationsOf(JobKey job) {
    return unpurged(Table.EVALUATIONS, job, Evaluation::jobVersion);
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<AllocationRecord>> allocationsOf(JobKey job) {
    return unpurged(Table.ALLOCATIONS, job, AllocationRecord::jobVersion);
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<Deployment>> deploymentsOf(JobKey job) {
    return unpurged(Table.DEPLOYMENTS, job, Deployment::jobVersion);
  }

  /** The jobs that a periodic or parameterized one has launched, in key order. */
  default List<Stored<JobRecord>> childrenOf(JobKey job) {
    return withPrefix(Table.JOBS, job + "/").stream()
        .filter(
            head ->
                latestVersion(head.value().key())
                    .orElseThrow()
                    .value()
                    .job()
                    .parentId()
                    .equals(job.id()))
        .toList();
  }

  /** By name, with the default one. */
  default List<Stored<Namespace>> namespaces() {
    Map<String, Stored<Namespace>> all = new TreeMap<>();
    all.put(
        Namespace.DEFAULT,
        new Stored<>(
            new Namespace(Namespace.DEFAULT, "For jobs that name no other", Map.of()), 1, 1));
    all(Table.NAMESPACES).forEach(stored -> all.put(stored.value().name(), stored));
    return List.copyOf(all.values());
  }

  /** By name, with the two built-in ones and those that only a node names. */
  default List<Stored<NodePool>> nodePools() {
    Map<String, Stored<NodePool>> all = new TreeMap<>();
    Map.of(NodePool.ALL, "Every node", NodePool.DEFAULT, "The nodes that name no other pool")
        .forEach(
            (name, text) -> all.put(name, new Stored<>(new NodePool(name, text, Map.of()), 1, 1)));
    all(Table.NODE_POOLS).forEach(stored -> all.put(stored.value().name(), stored));
    for (Stored<NodeRecord> node : all(Table.NODES)) {
      NodePool pool = new NodePool(node.value().pool(), "", Map.of());
      if (!pool.name().isEmpty()) {
        all.putIfAbsent(pool.name(), new Stored<>(pool, node.createIndex(), node.createIndex()));
      }
    }
    return List.copyOf(all.values());
  }

  /** The verdict on an allocation in its present deployment, if one has been given. */
  default Optional<Health> healthOf(AllocationRecord allocation) {
    return Optional.ofNullable(allocation.rollout().verdict())
        .or(() -> get(Table.STATUSES, allocation.id()).map(status -> status.value().health()))
        .filter(health -> health.deploymentId().equals(allocation.rollout().deploymentId()));
  }

  /** Whether it is a service that a drain has moved, which then waits for a verdict on it. */
  default boolean isMigrant(AllocationRecord allocation) {
    return get(Table.ALLOCATIONS, allocation.lineage().previousId())
        .filter(previous -> previous.value().lineage().cause() == AllocationRecord.Cause.DRAIN)
        .flatMap(_ -> get(Table.JOB_VERSIONS, allocation.jobVersionKey()))
        .filter(version -> version.value().job().type().equals(Job.SERVICE))
        .isPresent();
  }

  /** Whether its successor has yet to start, and so may still want what it leaves. */
  default boolean hasPendingSuccessor(AllocationRecord allocation) {
    return get(Table.ALLOCATIONS, allocation.lineage().nextId())
        .filter(next -> phaseOf(next.value()) == AllocationStatus.Phase.PENDING)
        .isPresent();
  }

  /** The member whose record has stood longest. Empty if the agent is alone. */
  default Optional<Member> leader() {
    return all(Table.MEMBERS).stream()
        .filter(member -> !member.value().leaving())
        .min(Comparator.comparingLong(Stored::modifyIndex))
        .map(Stored::value);
  }

  default NodeState stateOf(String nodeId) {
    return get(Table.NODE_STATES, nodeId)
        .map(Stored::value)
        .orElseGet(() -> NodeState.initial(nodeId));
  }

  /** False too for one that was purged, to which {@link #stateOf} gives a new node's state. */
  default boolean isUp(String nodeId) {
    return get(Table.NODES, nodeId).isPresent() && !stateOf(nodeId).isDown();
  }

  /** What its node has reported, unless the node went down before it had ended. */
  default AllocationStatus.Phase phaseOf(String allocationId) {
    return get(Table.ALLOCATIONS, allocationId)
        .map(allocation -> phaseOf(allocation.value()))
        .orElseGet(() -> reportedPhaseOf(allocationId));
  }

  default AllocationStatus.Phase phaseOf(AllocationRecord allocation) {
    AllocationStatus.Phase reported = reportedPhaseOf(allocation.id());
    AllocationRecord.Absence absence = allocation.absence();
    if (absence == null || reported.isTerminal()) {
      return reported;
    }
    return absence.lost() ? AllocationStatus.Phase.LOST : AllocationStatus.Phase.UNKNOWN;
  }

  /** Nothing is under way on a node that is down. */
  default AllocationStatus.Teardown teardownOf(AllocationRecord allocation) {
    return get(Table.STATUSES, allocation.id())
        .filter(_ -> !stateOf(allocation.nodeId()).isDown())
        .map(status -> status.value().teardown())
        .orElse(AllocationStatus.Teardown.NONE);
  }

  /** Until this is terminal, the allocation's tasks may be running, and it holds its resources. */
  default AllocationStatus.Phase reportedPhaseOf(String allocationId) {
    return get(Table.STATUSES, allocationId)
        .map(status -> status.value().phase())
        .orElse(AllocationStatus.Phase.PENDING);
  }

  private <T> List<Stored<T>> unpurged(Table<T> table, JobKey job, ToLongFunction<T> version) {
    long first = job(job).map(head -> head.value().firstVersion()).orElse(Long.MAX_VALUE);
    return filedUnder(table, job).stream()
        .filter(stored -> version.applyAsLong(stored.value()) >= first)
        .sorted(
            Comparator.<Stored<T>>comparingLong(Stored::createIndex)
                .thenComparingLong(stored -> version.applyAsLong(stored.value())))
        .toList();
  }
}
