package dev.davit.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the cluster regards a node, which never writes this itself. See {@link State#stateOf}.
 *
 * @param since when it got its status; null if it has always been ready
 * @param eligible whether it takes new allocations; never during a drain
 * @param lastDrain the drain under way, or else the latest
 * @param events the latest, oldest first
 */
public record NodeState(
    String nodeId,
    Status status,
    @Nullable Instant since,
    boolean eligible,
    @Nullable Drain lastDrain,
    List<Event> events) {
  private static final int EVENTS_KEPT = 10;

  /** Whether the cluster hears from it. */
  public enum Status {
    READY,
    DOWN
  }

  /**
   * The moving of a node's allocations to other nodes.
   *
   * @param deadline when all that is left is stopped; null for never
   * @param meta the operator's notes
   */
  public record Drain(
      Stage stage,
      Instant started,
      Instant updated,
      @Nullable Instant deadline,
      boolean ignoreSystemJobs,
      Map<String, String> meta) {
    /** How far it has come. */
    public enum Stage {
      DRAINING,
      COMPLETE,
      CANCELED
    }

    public Drain at(Stage next, Instant now) {
      return new Drain(next, started, now, deadline, ignoreSystemJobs, meta);
    }

    public Drain with(Map<String, String> notes) {
      return new Drain(stage, started, updated, deadline, ignoreSystemJobs, notes);
    }

    public boolean isOverdue(Instant now) {
      return deadline != null && !deadline.isAfter(now);
    }
  }

  /** Something that happened to the node, under one of Nomad's subsystems. */
  public record Event(Instant time, String subsystem, String message) {}

  /** That of a node to which nothing has happened. */
  public static NodeState initial(String nodeId) {
    return new NodeState(nodeId, Status.READY, null, true, null, List.of());
  }

  public boolean isDown() {
    return status == Status.DOWN;
  }

  public boolean isDraining() {
    return drain().isPresent();
  }

  /** The one under way. */
  public Optional<Drain> drain() {
    return Optional.ofNullable(lastDrain).filter(it -> it.stage() == Drain.Stage.DRAINING);
  }

  public boolean takesAllocations() {
    return eligible && !isDown();
  }

  /** Unchanged if it has that status already. */
  public NodeState with(Status changed, Instant now) {
    if (changed == status) {
      return this;
    }
    String message = changed == Status.DOWN ? "Node heartbeat missed" : "Node reregistered";
    return new NodeState(
        nodeId, changed, now, eligible, lastDrain, plus(new Event(now, "Cluster", message)));
  }

  public NodeState withEligibility(boolean changed, Instant now) {
    if (changed == eligible) {
      return this;
    }
    String message =
        "Node marked as %s for scheduling".formatted(changed ? "eligible" : "ineligible");
    return new NodeState(
        nodeId, status, since, changed, lastDrain, plus(new Event(now, "Cluster", message)));
  }

  /** With a drain that has begun, changed or ended. */
  public NodeState with(Drain drain) {
    String message =
        switch (drain.stage()) {
          case DRAINING -> isDraining() ? "Node drain strategy updated" : "Node drain strategy set";
          case COMPLETE -> "Node drain complete";
          case CANCELED -> "Node drain disabled";
        };
    return new NodeState(
        nodeId, status, since, false, drain, plus(new Event(drain.updated(), "Drain", message)));
  }

  private List<Event> plus(Event event) {
    return Stream.concat(events.stream(), Stream.of(event))
        .skip(Math.max(0, events.size() + 1 - EVENTS_KEPT))
        .toList();
  }
}
