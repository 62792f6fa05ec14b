package dev.davit.http.wire;

import dev.davit.store.AllocationStatus;
import dev.davit.store.NodeState;
import dev.davit.store.NodeState.Drain;
import dev.davit.store.State;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The fields of a node that say how the cluster regards it. */
final class NodeStateJson {
  private static final Instant NEVER = Instant.parse("0001-01-01T00:00:00Z");

  private NodeStateJson() {}

  static Shape of(State state, String nodeId) {
    NodeState node = state.stateOf(nodeId);
    return Shape.of("Status", status(state, node))
        .and("StatusDescription", "")
        .and("StatusUpdatedAt", node.since() == null ? 0 : node.since().getEpochSecond())
        .and("SchedulingEligibility", node.eligible() ? "eligible" : "ineligible")
        .and("Drain", node.isDraining())
        .and("DrainStrategy", node.drain().map(NodeStateJson::strategy).orElse(null))
        .and(
            "LastDrain",
            Optional.ofNullable(node.lastDrain()).map(NodeStateJson::history).orElse(null))
        .and("Events", node.events().stream().map(NodeStateJson::event).toList());
  }

  private static String status(State state, NodeState node) {
    boolean awaited =
        node.isDown()
            && state.allocationsOn(node.nodeId()).stream()
                .anyMatch(it -> state.phaseOf(it.value()) == AllocationStatus.Phase.UNKNOWN);
    return awaited ? "disconnected" : Shape.word(node.status());
  }

  /** As in a request, a deadline of zero is none, and one below zero is at once. */
  private static Shape strategy(Drain drain) {
    Instant end = drain.deadline();
    long nanos = end == null ? 0 : Duration.between(drain.updated(), end).toNanos();
    return Shape.of("Deadline", end != null && nanos == 0 ? -1 : nanos)
        .and("ForceDeadline", end == null ? NEVER : end)
        .and("IgnoreSystemJobs", drain.ignoreSystemJobs())
        .and("StartedAt", drain.started());
  }

  private static Shape history(Drain drain) {
    return Shape.of("Status", Shape.word(drain.stage()))
        .and("StartedAt", drain.started())
        .and("UpdatedAt", drain.updated())
        .and("Meta", drain.meta());
  }

  private static Shape event(NodeState.Event event) {
    return Shape.of("Timestamp", event.time())
        .and("Subsystem", event.subsystem())
        .and("Message", event.message());
  }
}
