package dev.davit.scheduler.plan;

import dev.davit.store.AllocationRecord;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeUsage;
import dev.davit.store.State;
import dev.davit.store.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The nodes as they will be after a plan: what is held on each, and where its job runs. */
final class Claims {
  private State state;
  private final Map<String, Map<String, Integer>> countByNodeAndGroup = new HashMap<>();

  Claims(State state) {
    this.state = state;
  }

  /** Notes an allocation of the job that is stored already and will go on. */
  void keep(AllocationRecord allocation) {
    count(allocation, 1);
  }

  private void count(AllocationRecord allocation, int more) {
    countByNodeAndGroup
        .computeIfAbsent(allocation.nodeId(), _ -> new HashMap<>())
        .merge(allocation.group(), more, Integer::sum);
  }

  void add(AllocationRecord allocation) {
    keep(allocation);
    state = state.supposing(Table.ALLOCATIONS, allocation);
  }

  void remove(AllocationRecord allocation) {
    count(allocation, -1);
    vacate(allocation);
  }

  /** Frees what is held by one that was never kept. */
  void vacate(AllocationRecord allocation) {
    state = state.supposingDeleted(Table.ALLOCATIONS, allocation.id());
  }

  NodeUsage usageOf(String nodeId) {
    return state.usageOf(nodeId);
  }

  /** How many allocations a node has of one group or, with none named, of the whole job. */
  int countOn(String nodeId, Optional<String> group) {
    Map<String, Integer> counts = countByNodeAndGroup.getOrDefault(nodeId, Map.of());
    return group.isPresent()
        ? counts.getOrDefault(group.get(), 0)
        : counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  int countOn(Predicate<NodeRecord> nodes, Optional<String> group) {
    return countByNodeAndGroup.keySet().stream()
        .filter(id -> state.get(Table.NODES, id).filter(n -> nodes.test(n.value())).isPresent())
        .mapToInt(id -> countOn(id, group))
        .sum();
  }
}
