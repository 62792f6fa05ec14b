package dev.davit.scheduler.run;

import dev.davit.store.AllocationRecord;
import dev.davit.store.Change;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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
      stirred.addAll(affectedDrains(change));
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

  /** A drain waits for its own allocations, and for their replacements elsewhere. */
  private Set<String> affectedDrains(Change change) {
    Set<JobKey> jobs = new HashSet<>();
    change.keys(Table.JOBS).forEach(key -> jobs.add(JobKey.parse(key)));
    for (Table<?> table : List.of(Table.ALLOCATIONS, Table.STATUSES)) {
      for (String id : change.keys(table)) {
        Optional<Stored<AllocationRecord>> allocation = change.state().get(Table.ALLOCATIONS, id);
        if (allocation.isEmpty()) {
          return jobsByDrainingNode.keySet();
        }
        jobs.add(allocation.get().value().job());
      }
    }
    for (String id : change.keys(Table.EVALUATIONS)) {
      change.state().get(Table.EVALUATIONS, id).ifPresent(found -> jobs.add(found.value().job()));
    }
    return jobsByDrainingNode.entrySet().stream()
        .filter(node -> !Collections.disjoint(node.getValue(), jobs))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }
}
