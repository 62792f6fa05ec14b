package dev.davit.scheduler.plan;

import dev.davit.api.AssignedPort;
import dev.davit.api.job.Group;
import dev.davit.scheduler.plan.Candidates.Candidate;
import dev.davit.scheduler.plan.Succession.Vacancy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeRecord;
import dev.davit.store.NodeRecord.Amounts;
import dev.davit.store.NodeState;
import dev.davit.store.NodeUsage;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds room for one group's allocations, each on the best node that has some. A node that has
 * refused one would refuse the rest, so it is not asked again.
 */
final class Placer {
  private static final int MOST_REASONS = 10;

  private final Plan plan;
  private final JobVersion version;
  private final Group group;
  private final Claims claims;
  private final Feasibility feasibility;
  private final Preferences preferences;
  private final PortRequests ports;
  private final VolumeRequests volumes;
  private final DeviceRequests devices;
  private final Filtering filtering;
  private final Function<NodeRecord, Demand> demands;
  private final Candidates candidates;
  private final Map<String, Refusal> refusals = new TreeMap<>();

  /** By node, what may hold for only one allocation of the group. */
  private final Map<String, Refusal> refusalsOfOne = new TreeMap<>();

  private record Refusal(NodeRecord node, Obstacle obstacle) {}

  Placer(Plan plan, JobVersion version, Group group, Claims claims) {
    this.plan = plan;
    this.version = version;
    this.group = group;
    this.claims = claims;
    this.feasibility = new Feasibility(version, group, plan.planner().region());
    this.preferences = new Preferences(version.job(), group);
    this.demands = Demand.of(group);
    this.candidates = new Candidates(preferences);
    this.ports = new PortRequests(group);
    this.volumes = new VolumeRequests(group);
    this.devices = new DeviceRequests(group);
    this.filtering = new Filtering(plan, version, group);
    for (Stored<NodeRecord> node : plan.state().all(Table.NODES)) {
      preferences.count(node.value(), claims.countOn(node.value().id(), Optional.of(group.name())));
      consider(node.value());
    }
  }

  /** Whether nothing but a lack of room is known to stand in a node's way. */
  boolean allows(String nodeId) {
    Refusal refusal = refusalsOfOne.getOrDefault(nodeId, refusals.get(nodeId));
    return refusal == null || refusal.obstacle().kind() == Obstacle.Kind.EXHAUSTED;
  }

  /** Makes an allocation and adds it to the claims, if there is room. */
  Optional<AllocationRecord> place(Vacancy vacancy) {
    if (!volumes.differByIndex() && !filtering.applies()) {
      return placeOnBest(vacancy);
    }
    int index = vacancy.slot().index();
    String onlyOn = vacancy.slot().nodeId();
    List<NodeRecord> nodes =
        candidates.all().stream()
            .map(Candidate::node)
            .filter(node -> onlyOn.isEmpty() || onlyOn.equals(node.id()))
            .sorted(Comparator.comparing(NodeRecord::id))
            .toList();
    Map<String, Obstacle> filtered = filtering.obstacles(nodes, index);
    Map<String, Refusal> why = new HashMap<>();
    for (NodeRecord node : nodes) {
      volumes
          .check(node, index)
          .or(() -> Optional.ofNullable(filtered.get(node.id())))
          .ifPresent(obstacle -> why.put(node.id(), new Refusal(node, obstacle)));
    }
    List<Candidate> unfit =
        candidates.all().stream().filter(one -> why.containsKey(one.node().id())).toList();
    why.keySet().forEach(candidates::remove);
    Optional<AllocationRecord> allocation = placeOnBest(vacancy);
    unfit.forEach(candidates::put);
    if (allocation.isEmpty()) {
      why.forEach(refusalsOfOne::putIfAbsent);
    }
    return allocation;
  }

  private Optional<AllocationRecord> placeOnBest(Vacancy vacancy) {
    for (Candidate best = best(vacancy); best != null; best = best(vacancy)) {
      Optional<AllocationRecord> allocation = tryOn(best.node(), vacancy);
      if (allocation.isPresent()) {
        claims.add(allocation.get());
        changed(best.node().id(), 1);
        return allocation;
      }
    }
    return Optional.empty();
  }

  /** Whether there is room once another has gone. If so, the claims are as after the exchange. */
  boolean placeInstead(AllocationRecord old, Vacancy vacancy) {
    claims.remove(old);
    changed(old.nodeId(), -1);
    if (place(vacancy).isPresent()) {
      return true;
    }
    claims.add(old);
    plan.find(Table.NODES, old.nodeId()).ifPresent(node -> preferences.count(node, 1));
    return false;
  }

  /** Why {@link #place} found nothing. */
  Unplaced explain(int waiting) {
    Map<String, Integer> available = new TreeMap<>();
    Map<String, Integer> filtered = new TreeMap<>();
    Map<String, Integer> exhausted = new TreeMap<>();
    Map<String, String> reasonByCause = new LinkedHashMap<>();
    Map<String, Refusal> all = new TreeMap<>(refusals);
    all.putAll(refusalsOfOne);
    for (Refusal refusal : all.values()) {
      Obstacle obstacle = refusal.obstacle();
      reasonByCause.putIfAbsent(obstacle.cause(), obstacle.detail());
      if (obstacle.kind() != Obstacle.Kind.ELSEWHERE) {
        available.merge(refusal.node().datacenter(), 1, Integer::sum);
        (obstacle.kind() == Obstacle.Kind.FILTERED ? filtered : exhausted)
            .merge(obstacle.cause(), 1, Integer::sum);
      }
    }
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

  private void changed(String nodeId, int difference) {
    plan.find(Table.NODES, nodeId)
        .ifPresent(
            node -> {
              preferences.count(node, difference);
              consider(node);
            });
  }

  private void consider(NodeRecord node) {
    Optional<Obstacle> obstacle = closure(node).or(() -> feasibility.check(node));
    if (obstacle.isPresent()) {
      refuse(node, obstacle.get());
      return;
    }
    filtering.noteHooksOf(node);
    Amounts used = claims.usageOf(node.id()).amounts();
    Amounts total = node.capacity().minus(node.reserved());
    double fullness =
        (double) used.cpuMhz() / Math.max(1, total.cpuMhz())
            + (double) used.memoryMb() / Math.max(1, total.memoryMb());
    refusals.remove(node.id());
    candidates.put(
        new Candidate(
            node,
            preferences.traitsOf(node, devices.affinityFor(node)),
            !demands.apply(node).fitsIn(total.minus(used)),
            claims.countOn(node.id(), Optional.of(group.name())),
            fullness));
  }

  private Optional<Obstacle> closure(NodeRecord node) {
    NodeState state = plan.state().stateOf(node.id());
    if (state.takesAllocations()) {
      return Optional.empty();
    }
    String how = state.isDown() ? "down" : state.isDraining() ? "draining" : "ineligible";
    return Optional.of(Obstacle.elsewhere(how, "node " + node.name() + " is " + how));
  }

  private @Nullable Candidate best(Vacancy vacancy) {
    if (!vacancy.slot().nodeId().isEmpty()) {
      return candidates.get(vacancy.slot().nodeId());
    }
    Candidate home = candidates.get(vacancy.home());
    return home != null ? home : candidates.best(vacancy.failedOn());
  }

  private Optional<AllocationRecord> tryOn(NodeRecord node, Vacancy vacancy) {
    NodeUsage usage = claims.usageOf(node.id());
    Demand demand = demands.apply(node);
    DeviceRequests.Choice choice = devices.choose(node, usage);
    Optional<Obstacle> obstacle =
        feasibility
            .checkDistinct(node, claims)
            .or(() -> volumes.check(node, vacancy.slot().index()))
            .or(choice::obstacle)
            .or(() -> ports.check(node, usage))
            .or(() -> demand.check(node, usage));
    Optional<List<AssignedPort>> assigned =
        obstacle.isPresent()
            ? Optional.empty()
            : ports.assign(node, usage, plan.planner().random());
    if (assigned.isEmpty()) {
      refuse(node, obstacle.orElseGet(() -> PortRequests.noneLeft(node)));
      return Optional.empty();
    }
    JobKey job = JobKey.of(version.job());
    return Optional.of(
        new AllocationRecord(
            plan.planner().newId(),
            job,
            version.version(),
            group.name(),
            vacancy.slot().index(),
            node.id(),
            Desired.RUN,
            "",
            assigned.get(),
            version.neededHooks().getOrDefault(group.name(), Map.of()),
            plan.now(),
            plan.head(job).evaluationId(),
            demand.amounts(),
            demand.chooseCores(node, usage),
            choice.devices(),
            vacancy.lineage(),
            vacancy.rollout(),
            null));
  }

  private void refuse(NodeRecord node, Obstacle obstacle) {
    candidates.remove(node.id());
    refusals.put(node.id(), new Refusal(node, obstacle));
  }
}
