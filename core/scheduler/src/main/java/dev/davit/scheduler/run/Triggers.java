package dev.davit.scheduler.run;

import dev.davit.store.AllocationRecord;
import dev.davit.store.Change;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Works out from each change to the store which jobs may need planning. */
final class Triggers implements Consumer<Change> {
  private static final Comparator<Waiter> URGENT_FIRST =
      Comparator.comparingInt(Waiter::priority).reversed().thenComparingLong(Waiter::since);

  private final Consumer<JobKey> agenda;
  private final NodeTriggers nodes;
  private final Map<JobKey, Waiter> waiting = new HashMap<>();
  private final Set<JobKey> onEveryNode = new LinkedHashSet<>();

  /** A job that lacks room. */
  private record Waiter(JobKey job, int priority, long since) {}

  Triggers(Consumer<Topic> agenda) {
    this.agenda = job -> agenda.accept(new Topic.OfJob(job));
    this.nodes = new NodeTriggers(agenda);
  }

  @Override
  public void accept(Change change) {
    State state = change.state();
    Set<JobKey> changed = changedJobs(change);
    changed.forEach(job -> noteWhetherWaiting(state, job));
    changed.forEach(job -> noteWhetherOnEveryNode(state, job));
    changed.addAll(nodes.accept(change));
    boolean room =
        filterMayRelent(change)
            || !change.keys(Table.NODES).isEmpty()
            || !change.keys(Table.NODE_STATES).isEmpty();
    if (room) {
      changed.addAll(onEveryNode);
    }
    for (String id : change.keys(Table.STATUSES)) {
      // A status that is gone was swept up, perhaps in the very write that ended it.
      if (state.get(Table.STATUSES, id).isEmpty() || state.phaseOf(id).isTerminal()) {
        room = true;
        state.get(Table.ALLOCATIONS, id).ifPresent(ended -> changed.add(ended.value().job()));
      } else {
        state
            .get(Table.ALLOCATIONS, id)
            .map(Stored::value)
            .filter(
                allocation -> allocation.absence() != null || bearsOnDeployment(state, allocation))
            .ifPresent(judged -> changed.add(judged.job()));
      }
    }
    // A replacement gets the room that it left; those that were waiting already take their turns.
    changed.stream().filter(job -> !waiting.containsKey(job)).forEach(agenda);
    if (room) {
      waiting.values().stream().sorted(URGENT_FIRST).map(Waiter::job).forEach(agenda);
    }
    changed.stream().filter(waiting::containsKey).forEach(agenda);
  }

  /** Whether a placement filter's own records have changed. */
  private boolean filterMayRelent(Change change) {
    if (waiting.isEmpty() && onEveryNode.isEmpty()) {
      return false;
    }
    return change.keys(Table.PLUGIN_RECORDS).stream()
        .map(key -> key.substring(0, key.indexOf('/')))
        .distinct()
        .flatMap(
            name ->
                change.state().all(Table.NODES).stream()
                    .map(node -> node.value().plugins().get(name)))
        .anyMatch(plugin -> plugin != null && plugin.filtersPlacement());
  }

  private static Set<JobKey> changedJobs(Change change) {
    State state = change.state();
    Set<JobKey> jobs = new LinkedHashSet<>();
    change.keys(Table.JOBS).forEach(key -> jobs.add(JobKey.parse(key)));
    for (String id : change.keys(Table.EVALUATIONS)) {
      state.get(Table.EVALUATIONS, id).ifPresent(found -> jobs.add(found.value().job()));
    }
    for (String id : change.keys(Table.DEPLOYMENTS)) {
      state.get(Table.DEPLOYMENTS, id).ifPresent(found -> jobs.add(found.value().job()));
    }
    // At start-up, this finds the purged jobs that still have to be swept up.
    for (String key : change.keys(Table.JOB_VERSIONS)) {
      state.get(Table.JOB_VERSIONS, key).ifPresent(v -> jobs.add(JobKey.of(v.value().job())));
    }
    return jobs;
  }

  private void noteWhetherWaiting(State state, JobKey job) {
    if (state.unplaced(job).isEmpty()) {
      waiting.remove(job);
    } else {
      var version = state.latestVersion(job).orElseThrow();
      waiting.put(job, new Waiter(job, version.value().job().priority(), version.createIndex()));
    }
  }

  private void noteWhetherOnEveryNode(State state, JobKey job) {
    if (state
        .latestVersion(job)
        .map(Stored::value)
        .filter(it -> it.job().runsOnEveryNode() && !it.stopped())
        .isPresent()) {
      onEveryNode.add(job);
    } else {
      onEveryNode.remove(job);
    }
  }

  private static boolean bearsOnDeployment(State state, AllocationRecord allocation) {
    return state
        .healthOf(allocation)
        .flatMap(health -> state.get(Table.DEPLOYMENTS, health.deploymentId()))
        .filter(deployment -> deployment.value().status().isActive())
        .isPresent();
  }
}
