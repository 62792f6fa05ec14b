package dev.davit.scheduler.run;

import dev.davit.store.AllocationRecord;
import dev.davit.store.Change;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Works out what a change means for nodes that drain, go down or come back, and for their jobs. */
final class NodeTriggers {
  private final Consumer<Topic> agenda;
  private final Map<String, Set<JobKey>> jobsByDrainingNode = new HashMap<>();

  NodeTriggers(Consumer<Topic> agenda) {
    this.agenda = agenda;
  }

  /** Puts the nodes on the agenda, and returns the jobs. */
  Set<JobKey> accept(Change change) {
    State state = change.state();
    Set<JobKey> jobs = new LinkedHashSet<>();
    Set<String> stirred = new LinkedHashSet<>(change.keys(Table.NODE_STATES));
    if (!jobsByDrainingNode.isEmpty()) {
      change.keys(Table.ALLOCATIONS).forEach(id -> note(state, id, stirred, jobs));
      change.keys(Table.STATUSES).forEach(id -> note(state, id, stirred, jobs));
    }
    for (String nodeId : stirred) {
      Set<JobKey> here = new LinkedHashSet<>();
      state.allocationsOn(nodeId).forEach(allocation -> here.add(allocation.value().job()));
      jobs.addAll(here);
      if (state.stateOf(nodeId).isDraining()) {
        jobsByDrainingNode.put(nodeId, here);
        agenda.accept(new Topic.OfNode(nodeId));
      } else {
        jobsByDrainingNode.remove(nodeId);
      }
    }
    return jobs;
  }

  private void note(State state, String allocationId, Set<String> stirred, Set<JobKey> jobs) {
    AllocationRecord allocation =
        state.get(Table.ALLOCATIONS, allocationId).map(Stored::value).orElse(null);
    if (allocation == null) {
      stirred.addAll(jobsByDrainingNode.keySet());
    } else if (jobsByDrainingNode.containsKey(allocation.nodeId())) {
      stirred.add(allocation.nodeId());
    } else if (jobsByDrainingNode.values().stream().anyMatch(it -> it.contains(allocation.job()))) {
      // It may be the replacement that the next one waits for.
      jobs.add(allocation.job());
    }
  }
}
