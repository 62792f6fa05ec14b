package dev.davit.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One kind of record, and how each is keyed. */
public record Table<T>(String name, Class<T> type, Function<T, String> key) {
  public static final Table<NodeRecord> NODES =
      new Table<>("nodes", NodeRecord.class, NodeRecord::id);

  /** Only of nodes to which something has happened: {@link State#stateOf} answers for all. */
  public static final Table<NodeState> NODE_STATES =
      new Table<>("node-states", NodeState.class, NodeState::nodeId);

  public static final Table<PluginRecord> PLUGIN_RECORDS =
      new Table<>("plugin-records", PluginRecord.class, PluginRecord::key);
  public static final Table<JobRecord> JOBS =
      new Table<>("jobs", JobRecord.class, job -> job.key().toString());
  public static final Table<Evaluation> EVALUATIONS =
      new Table<>("evaluations", Evaluation.class, Evaluation::id);
  public static final Table<JobVersion> JOB_VERSIONS =
      new Table<>("job-versions", JobVersion.class, JobVersion::key);
  public static final Table<AllocationRecord> ALLOCATIONS =
      new Table<>("allocations", AllocationRecord.class, AllocationRecord::id);
  public static final Table<AllocationStatus> STATUSES =
      new Table<>("statuses", AllocationStatus.class, AllocationStatus::allocationId);

  public static final Table<Deployment> DEPLOYMENTS =
      new Table<>("deployments", Deployment.class, Deployment::id);
  public static final Table<ScalingHistory> SCALING =
      new Table<>("scaling", ScalingHistory.class, history -> history.job().toString());

  /** Only those that users have made: {@link State#namespaces} has all. */
  public static final Table<Namespace> NAMESPACES =
      new Table<>("namespaces", Namespace.class, Namespace::name);

  /** Only those that users have made: {@link State#nodePools} has all. */
  public static final Table<NodePool> NODE_POOLS =
      new Table<>("node-pools", NodePool.class, NodePool::name);

  public static final Table<AccessToken> TOKENS =
      new Table<>("tokens", AccessToken.class, AccessToken::hash);

  /** Empty for an agent that is alone. */
  public static final Table<Member> MEMBERS = new Table<>("members", Member.class, Member::nodeId);

  public static final Table<Turn> TURNS = new Table<>("turns", Turn.class, Turn::name);

  /** Of every record. Raise it with any change that an older Davit would misread or lose. */
  public static final int FORMAT = 1;

  public static final List<Table<?>> ALL =
      List.of(
          NODES,
          NODE_STATES,
          PLUGIN_RECORDS,
          JOBS,
          EVALUATIONS,
          JOB_VERSIONS,
          ALLOCATIONS,
          STATUSES,
          DEPLOYMENTS,
          SCALING,
          NAMESPACES,
          NODE_POOLS,
          TOKENS,
          MEMBERS,
          TURNS);

  // By name alone, since a function has no useful equality.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table<?> table && name.equals(table.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
