package dev.davit.why;

import dev.davit.api.job.Job;
import dev.davit.jobspec.DisconnectPolicy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Absence;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.DrainOrder;
import dev.davit.store.NodeState;
import dev.davit.store.NodeState.Drain;
import dev.davit.store.State;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What an allocation's node means for it, by being down or being drained. */
record NodeReasons(Evidence evidence, AllocationRecord allocation, Job job) {
  private static final int MOST_NAMED = 3;

  static Optional<String> of(Evidence evidence, AllocationRecord allocation) {
    return evidence
        .state()
        .get(Table.JOB_VERSIONS, allocation.jobVersionKey())
        .flatMap(version -> new NodeReasons(evidence, allocation, version.value().job()).find());
  }

  private Optional<String> find() {
    State state = evidence.state();
    NodeState node = state.stateOf(allocation.nodeId());
    Absence absence = allocation.absence();
    if (state.reportedPhaseOf(allocation.id()).isTerminal()) {
      return Optional.of(
              "A drain's deadline ended it. `davit job eval -force-reschedule` runs it again")
          .filter(_ -> job.runsToCompletion() && allocation.lineage().cause() == Cause.DRAIN)
          .filter(_ -> allocation.lineage().nextId().isEmpty())
          .filter(_ -> !state.unplaced(allocation.job()).containsKey(allocation.group()));
    }
    if (absence != null) {
      return Optional.of(absent(node, absence));
    }
    return node.drain().filter(_ -> allocation.desired() == Desired.RUN).flatMap(this::draining);
  }

  private String absent(NodeState node, Absence absence) {
    String name = "Node " + evidence.nodeName(allocation.nodeId());
    if (!node.isDown() && evidence.state().get(Table.NODES, node.nodeId()).isPresent()) {
      return name + " is back, and has yet to " + (absence.lost() ? "stop it" : "report on it");
    }
    String down = name + " went down " + evidence.since(absence.since()) + " ago. ";
    DisconnectPolicy policy = DisconnectPolicy.of(job.group(allocation.group()).orElseThrow());
    if (absence.lost()) {
      return down + "Its tasks may still run there, and are stopped if the node comes back";
    }
    return policy.replaces()
        ? down + "It counts as lost in " + evidence.until(absence.since().plus(policy.lostAfter()))
        : down + "With disconnect.replace = false, only `davit alloc stop` gives it up";
  }

  private Optional<String> draining(Drain drain) {
    DrainOrder order = new DrainOrder(evidence.state(), drain, evidence.now());
    if (order.spares(allocation)) {
      return Optional.empty();
    }
    String opening = "Node " + evidence.nodeName(allocation.nodeId()) + " is draining. ";
    List<AllocationRecord> ahead = order.ahead(allocation);
    if (!ahead.isEmpty()) {
      // Only by id, since they may be of namespaces that the caller cannot see.
      String ids =
          ahead.stream()
              .limit(MOST_NAMED)
              .map(it -> Words.shortId(it.id()))
              .collect(Collectors.joining(", "));
      String more = ahead.size() > MOST_NAMED ? " and others" : "";
      return Optional.of(opening + "It stops after " + ids + more);
    }
    Instant deadline = drain.deadline();
    String turn =
        job.runsToCompletion()
            ? "It runs to its end"
            : "It moves once enough of its group is placed and judged for migrate.max_parallel";
    return Optional.of(
        opening
            + turn
            + (deadline == null ? "" : ", or is stopped in " + evidence.until(deadline)));
  }
}
