package dev.davit.scheduler.plan;

import dev.davit.api.AssignedPort;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeUsage;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds room for one group's allocations by filling one node after another. A node that has refused
 * one would refuse the rest, so each is looked at once.
 */
final class Placer {
  private static final int MOST_REASONS = 10;

  private final Planner planner;
  private final Group group;
  private final Claims claims;
  private final Feasibility feasibility;
  private final PortRequests ports;
  private final Map<String, Integer> available = new TreeMap<>();
  private final Map<String, Integer> filtered = new TreeMap<>();
  private final Map<String, Integer> exhausted = new TreeMap<>();
  private final Map<String, String> reasonByCause = new LinkedHashMap<>();
  private @Nullable Iterator<Stored<NodeRecord>> untried;
  private @Nullable Candidate candidate;

  /** Room for one allocation. */
  record Offer(
      String nodeId,
      Amounts resources,
      Map<String, List<Integer>> cores,
      List<AssignedPort> ports) {}

  private record Candidate(NodeRecord node, Demand demand) {}

  Placer(Planner planner, Job job, Group group, Claims claims) {
    this.planner = planner;
    this.group = group;
    this.claims = claims;
    this.feasibility = new Feasibility(job, group, planner.region());
    this.ports = new PortRequests(group);
  }

  /** The caller adds what it takes to the claims before it asks again. */
  Optional<Offer> next() {
    for (Candidate trying = candidate(); trying != null; trying = candidate()) {
      Optional<Offer> offer = offer(trying.node(), trying.demand());
      if (offer.isPresent()) {
        return offer;
      }
      candidate = null;
    }
    return Optional.empty();
  }

  /** Why {@link #next} found nothing. */
  Unplaced explain(int waiting) {
    List<String> reasons =
        reasonByCause.isEmpty()
            ? List.of("no node has registered")
            : reasonByCause.values().stream().limit(MOST_REASONS).toList();
    return new Unplaced(
        waiting,
        reasons,
        Collections.unmodifiableMap(available),
        Collections.unmodifiableMap(filtered),
        Collections.unmodifiableMap(exhausted));
  }

  private @Nullable Candidate candidate() {
    if (untried == null) {
      untried = planner.state().all(Table.NODES).iterator();
    }
    while (candidate == null && untried.hasNext()) {
      NodeRecord node = untried.next().value();
      Optional<Obstacle> obstacle = feasibility.check(node);
      if (obstacle.isPresent()) {
        note(node, obstacle.get());
      } else {
        candidate = new Candidate(node, new Demand(group, node));
      }
    }
    return candidate;
  }

  private Optional<Offer> offer(NodeRecord node, Demand demand) {
    NodeUsage usage = claims.usageOf(node.id());
    Optional<Obstacle> obstacle =
        feasibility
            .checkDistinct(node, claims)
            .or(() -> ports.check(node, usage))
            .or(() -> demand.check(usage));
    Optional<List<AssignedPort>> assigned =
        obstacle.isPresent() ? Optional.empty() : ports.assign(node, usage, planner.random());
    if (assigned.isEmpty()) {
      note(node, obstacle.orElseGet(() -> PortRequests.noneLeft(node)));
      return Optional.empty();
    }
    return Optional.of(
        new Offer(node.id(), demand.amounts(), demand.chooseCores(usage), assigned.get()));
  }

  private void note(NodeRecord node, Obstacle obstacle) {
    reasonByCause.putIfAbsent(obstacle.cause(), obstacle.detail());
    if (obstacle.kind() != Obstacle.Kind.ELSEWHERE) {
      available.merge(node.datacenter(), 1, Integer::sum);
      (obstacle.kind() == Obstacle.Kind.FILTERED ? filtered : exhausted)
          .merge(obstacle.cause(), 1, Integer::sum);
    }
  }
}
