package dev.davit.why;

import dev.davit.lifecycle.LocalNode;
import dev.davit.store.AllocationStatus;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * All that an explanation is drawn from.
 *
 * @param missing for a driver or hook that does not run on this node, what has become of its bundle
 */
record Evidence(
    State state, LocalNode node, Function<String, Optional<String>> missing, Instant now) {
  /** The store's and not the node's, so that it agrees with what the scheduler has done. */
  Optional<AllocationStatus> status(String allocationId) {
    return state.get(Table.STATUSES, allocationId).map(Stored::value);
  }

  String nodeName(String nodeId) {
    return state.get(Table.NODES, nodeId).map(it -> it.value().name()).orElse(nodeId);
  }

  String since(Instant time) {
    return Words.between(time, now);
  }

  String until(Instant time) {
    return Words.between(now, time);
  }
}
