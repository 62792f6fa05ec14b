package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.jobspec.UpdatePolicy;
import dev.davit.scheduler.Forecast.Updates;
import dev.davit.scheduler.plan.Slots.Slot;
import dev.davit.scheduler.plan.Succession.Vacancy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Rollout;
import dev.davit.store.Deployment;
import dev.davit.store.Health;
import dev.davit.store.JobVersion;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a group with its allocations. A slot holds at most one that has not ended, but
 * for a promoted canary: a replacement waits for the one before it.
 */
final class GroupReconciliation {
  private final Plan plan;
  private final JobVersion version;
  private final Group group;
  private final int count;
  private final boolean everyNode;
  private final Succession succession;
  private final Map<PlacerKey, Placer> placers = new HashMap<>();
  private final List<AllocationRecord> toReplace = new ArrayList<>();
  private final List<Vacancy> deferred = new ArrayList<>();
  private @Nullable Slots lastSlots;
  private @Nullable Placer refusing;
  private boolean owed;
  private boolean unhealthy;
  private int desired;
  private int waiting;
  private int unsettled;
  private int vacating;
  private int canariesPresent;
  private int found;
  private int placed;
  private int placedCanaries;
  private int stopped;
  private int updated;
  private int replaced;

  private record PlacerKey(long version, Claims claims) {}

  GroupReconciliation(Plan plan, JobVersion version, Group group) {
    this.plan = plan;
    this.version = version;
    this.group = group;
    this.count = group.count();
    this.everyNode = version.job().runsOnEveryNode();
    this.succession = new Succession(plan, version, group);
  }

  private Slots slots() {
    lastSlots = lastSlots == null ? new Slots(plan, version, group) : lastSlots.current();
    return lastSlots;
  }

  boolean wantsIndex(AllocationRecord allocation) {
    return allocation.index()
        < Math.max(count, allocation.rollout().canary() ? succession.canaries() : 0);
  }

  /**
   * Stops what has no slot, and updates in place what can be.
   *
   * @param staying those of the job's allocations that are known to stay where they are
   */
  void tidy(Claims staying) {
    Slots slots = slots();
    found = slots.size();
    Feasibility feasibility = new Feasibility(version, group, plan.planner().region());
    for (AllocationRecord allocation : slots.irregular()) {
      Slot slot = slots.of(allocation);
      if (slot.canary() && (slots.isStaleCanary(allocation) || succession.canaries() == 0)) {
        stop(allocation, "its deployment ended without promoting it");
      } else if (!slots.holder(slot).orElseThrow().id().equals(allocation.id())) {
        stop(allocation, "a promoted canary took its place");
      } else if (isOutOfReach(allocation, slots)) {
        staying.keep(allocation);
      } else if (allocation.jobVersion() == version.version()) {
        Rollout part = allocation.rollout();
        if (part.canary() && !slots.isUnpromoted(allocation)) {
          write(allocation.with(new Rollout(part.deploymentId(), false, part.verdict())));
        }
      } else if (plan.find(Table.NODES, allocation.nodeId())
          .filter(it -> feasibility.mayStayOn(it, staying))
          .isEmpty()) {
        if (everyNode) {
          stop(allocation, "its job no longer allows its node");
        } else {
          toReplace.add(allocation);
        }
      } else if (slots.needsReplacing(allocation)) {
        staying.keep(allocation);
        toReplace.add(allocation);
      } else {
        staying.keep(allocation);
        updated++;
        write(allocation.updatedTo(version).with(succession.rollout(false)));
      }
    }
  }

  /** Whether a new version has to wait, since its node is away or would take no replacement. */
  private boolean isOutOfReach(AllocationRecord allocation, Slots slots) {
    return allocation.jobVersion() != version.version()
        && (allocation.absence() != null
            || (everyNode
                && !plan.state().stateOf(allocation.nodeId()).takesAllocations()
                && slots.needsReplacing(allocation)));
  }

  /** Places what the empty slots are due. */
  void fill(Claims claims) {
    Slots slots = slots();
    for (Slot slot : wanted(slots, claims)) {
      if (!plan.isFinished()) {
        owed = true;
        return;
      }
      Optional<AllocationRecord> holder = slots.holder(slot);
      if (everyNode
          && holder.filter(it -> it.absence() != null || isOutOfReach(it, slots)).isPresent()) {
        continue;
      }
      desired += slot.canary() ? 0 : 1;
      if (holder.isPresent()) {
        observe(holder.get());
      } else if (slots.isVacating(slot)) {
        owed = true;
        unsettled++;
        vacating++;
        deferred.add(succession.fresh(slot));
      } else {
        fill(slot, slots, claims);
      }
    }
    if (everyNode && desired == 0 && group.count() > 0 && slots.size() == 0) {
      refuse(placer(version, claims));
    }
  }

  private List<Slot> wanted(Slots slots, Claims claims) {
    if (!everyNode) {
      return Stream.concat(
              IntStream.range(0, group.count()).mapToObj(index -> new Slot(index, "", false)),
              IntStream.range(0, succession.canaries())
                  .mapToObj(index -> new Slot(index, "", true)))
          .toList();
    }
    return plan.state().all(Table.NODES).stream()
        .flatMap(
            node ->
                IntStream.range(0, group.count())
                    .mapToObj(index -> new Slot(index, node.value().id(), false)))
        .filter(
            slot -> slots.holder(slot).isPresent() || placer(version, claims).allows(slot.nodeId()))
        .toList();
  }

  private void observe(AllocationRecord holder) {
    if (holder.jobVersion() == version.version()) {
      Optional<Boolean> healthy = plan.state().healthOf(holder).map(Health::healthy);
      unsettled += healthy.orElse(false) ? 0 : 1;
      unhealthy |= !healthy.orElse(true);
      canariesPresent += holder.rollout().canary() ? 1 : 0;
    }
  }

  private void fill(Slot slot, Slots slots, Claims claims) {
    Optional<AllocationRecord> previous = slots.predecessor(slot);
    Succession.Next next = succession.next(slot, slots);
    Instant due = next instanceof Succession.Later later ? later.time() : null;
    Optional.ofNullable(due).ifPresent(plan::wakeBy);
    previous
        .filter(it -> !Objects.equals(it.lineage().rescheduleAt(), due))
        .ifPresent(it -> write(it.with(it.lineage().dueAt(due))));
    owed |= !(next instanceof Succession.Nothing);
    if (next instanceof Vacancy vacancy) {
      place(vacancy, previous, claims);
    } else if (previous.filter(it -> it.jobVersion() == version.version()).isPresent()) {
      unhealthy = true;
    }
  }

  private void place(Vacancy vacancy, Optional<AllocationRecord> previous, Claims claims) {
    if (!plan.admits(2)) {
      return;
    }
    Placer placer = placer(vacancy.version(), claims);
    Optional<AllocationRecord> allocation = placer.place(vacancy);
    if (allocation.isEmpty() && everyNode && !placer.allows(vacancy.slot().nodeId())) {
      desired--;
      return;
    }
    // One full node does not hold up a system job on all the others.
    unsettled += allocation.isPresent() || !everyNode ? 1 : 0;
    if (vacancy.rollout().canary()) {
      placedCanaries++;
      canariesPresent++;
    } else {
      placed++;
    }
    if (allocation.isEmpty()) {
      deferred.add(vacancy);
      return;
    }
    plan.put(Table.ALLOCATIONS, allocation.get());
    // In the same write, so that no restart can replace it twice.
    previous.ifPresent(
        it -> plan.put(Table.ALLOCATIONS, it.with(it.lineage().followedBy(allocation.get().id()))));
  }

  /** Whether there is anything for the next two steps to do. */
  boolean looksAhead() {
    return !deferred.isEmpty() || !toReplace.isEmpty();
  }

  /** Sets room aside for what cannot be placed yet. What would find none even so is waiting. */
  void reserve(Claims coming) {
    for (Vacancy vacancy : deferred) {
      Placer placer = placer(vacancy.version(), coming);
      if (placer.place(vacancy).isEmpty()) {
        refuse(placer);
      }
    }
  }

  /** Stops as many outdated allocations as the deployment allows, if their successors would fit. */
  void replace(Claims coming) {
    Slots slots = slots();
    for (AllocationRecord old : toReplace.stream().limit(allowance()).toList()) {
      if (!plan.admits(1)) {
        return;
      }
      replaced++;
      Placer placer = placer(version, coming);
      if (placer.placeInstead(old, succession.fresh(slots.of(old)))) {
        plan.put(
            Table.ALLOCATIONS,
            old.makingWay(
                Cause.OTHER,
                slots.needsReplacing(old)
                    ? "its job changed"
                    : "its job no longer allows its node"));
      } else {
        refuse(placer);
      }
    }
  }

  private int allowance() {
    if (!succession.isPaced()) {
      return Integer.MAX_VALUE;
    }
    if (unhealthy || !succession.is(Deployment.Status.RUNNING)) {
      return 0;
    }
    int room = UpdatePolicy.of(group).maxParallel() - unsettled;
    if (succession.canaries() > 0) {
      // A node has room for only one of a system job, so its canaries replace what they test.
      room = everyNode ? Math.min(room, succession.canaries() - canariesPresent - vacating) : 0;
    }
    return Math.max(0, room);
  }

  private Placer placer(JobVersion of, Claims claims) {
    return placers.computeIfAbsent(
        new PlacerKey(of.version(), claims),
        _ -> new Placer(plan, of, of.job().group(group.name()).orElseThrow(), claims));
  }

  private void refuse(Placer placer) {
    owed = true;
    waiting++;
    refusing = placer;
  }

  private void stop(AllocationRecord allocation, String reason) {
    stopped++;
    write(allocation.stopped(reason));
  }

  private void write(AllocationRecord allocation) {
    if (plan.admits(1)) {
      plan.put(Table.ALLOCATIONS, allocation);
    }
  }

  boolean isOwedMore() {
    return owed;
  }

  int desired() {
    return desired;
  }

  Optional<Unplaced> unplaced() {
    return Optional.ofNullable(refusing).map(placer -> placer.explain(waiting));
  }

  Updates updates(int dropped) {
    return new Updates(
        placed + vacating,
        stopped + dropped,
        updated,
        replaced,
        placedCanaries,
        found - stopped - updated - replaced);
  }
}
