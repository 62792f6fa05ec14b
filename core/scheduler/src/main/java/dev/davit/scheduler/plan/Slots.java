package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Sorts one group's allocations into slots: its indexes, which a system job has on every node.
 * Canaries of a service have slots of their own until they are promoted.
 */
final class Slots {
  private static final Comparator<AllocationRecord> IN_ORDER =
      Comparator.comparingInt(AllocationRecord::index).thenComparing(AllocationRecord::nodeId);

  private final Plan plan;
  private final JobVersion version;
  private final Group group;
  private final String deploymentId;
  private final boolean everyNode;
  private final State basis;
  private final List<AllocationRecord> goingOn = new ArrayList<>();
  private final Map<Slot, AllocationRecord> holders = new HashMap<>();
  private final Set<Slot> vacating = new HashSet<>();
  private final Map<Slot, AllocationRecord> predecessors = new HashMap<>();
  private final Map<Long, Boolean> changedSince = new HashMap<>();

  /** The node is empty, unless the job runs on every node. */
  record Slot(int index, String nodeId, boolean canary) {}

  Slots(Plan plan, JobVersion version, Group group) {
    this.plan = plan;
    this.version = version;
    this.group = group;
    JobRecord head = plan.head(JobKey.of(version.job()));
    this.deploymentId = head.deploymentId();
    this.everyNode = version.job().runsOnEveryNode();
    this.basis = plan.state();
    String name = group.name();
    for (AllocationRecord allocation : plan.allocations(head.key())) {
      if (allocation.group().equals(name)) {
        sort(allocation, allocation.jobVersion() < head.firstVersion());
      }
    }
  }

  /** Whether an allocation is wanted and has not ended. */
  static boolean goesOn(State state, AllocationRecord allocation) {
    return allocation.desired() == Desired.RUN && !state.phaseOf(allocation).isTerminal();
  }

  /** Whether it goes on, and no other has its place. */
  static boolean holdsItsPlace(State state, AllocationRecord allocation) {
    return goesOn(state, allocation) && !allocation.isDisplaced();
  }

  /** Whether an allocation that has ended still has a say in what comes next in its slot. */
  static boolean awaitsSuccessor(AllocationRecord allocation) {
    return allocation.lineage().nextId().isEmpty()
        && (allocation.desired() == Desired.RUN || allocation.lineage().makesWay());
  }

  private void sort(AllocationRecord allocation, boolean purged) {
    Slot slot = of(allocation);
    if (plan.state().phaseOf(allocation).isTerminal() || allocation.isDisplaced()) {
      if (isBackToStop(allocation)) {
        vacating.add(slot);
      }
      if (!purged && awaitsSuccessor(allocation) && !isStaleCanary(allocation)) {
        predecessors.merge(slot, allocation, Slots::newer);
      }
    } else if (purged || allocation.desired() == Desired.STOP) {
      vacating.add(slot);
    } else {
      goingOn.add(allocation);
      holders.merge(slot, allocation, Slots::newer);
    }
  }

  /** Whether its node has come back, and has yet to stop it or to say how it is. */
  private boolean isBackToStop(AllocationRecord allocation) {
    return allocation.absence() != null
        && allocation.lineage().nextId().isEmpty()
        && !plan.state().reportedPhaseOf(allocation.id()).isTerminal()
        && plan.state().isUp(allocation.nodeId());
  }

  private static AllocationRecord newer(AllocationRecord one, AllocationRecord other) {
    int order =
        Comparator.comparingLong(AllocationRecord::jobVersion)
            .thenComparing(AllocationRecord::created)
            .compare(one, other);
    return order >= 0 ? one : other;
  }

  Slot of(AllocationRecord allocation) {
    return everyNode
        ? new Slot(allocation.index(), allocation.nodeId(), false)
        : new Slot(allocation.index(), "", isUnpromoted(allocation));
  }

  /** Its record may not have heard of its promotion yet. */
  boolean isUnpromoted(AllocationRecord allocation) {
    return allocation.rollout().canary()
        && plan.find(Table.DEPLOYMENTS, allocation.rollout().deploymentId())
            .map(deployment -> deployment.awaitsPromotion(group.name()))
            .orElse(true);
  }

  /** A canary of an earlier version, which will never be promoted. */
  boolean isStaleCanary(AllocationRecord allocation) {
    return of(allocation).canary() && !allocation.rollout().deploymentId().equals(deploymentId);
  }

  /** These, or new ones if the plan has written anything since. */
  @SuppressWarnings("ReferenceEquality") // Each write makes a new state.
  Slots current() {
    return basis == plan.state() ? this : new Slots(plan, version, group);
  }

  /** How many are wanted and have not ended. */
  int size() {
    return goingOn.size();
  }

  /** Of those, in order, the canaries, the outdated, and the ones that share a slot. */
  List<AllocationRecord> irregular() {
    return goingOn.stream()
        .filter(
            it ->
                it.jobVersion() != version.version()
                    || it.rollout().canary()
                    || !holder(of(it)).orElseThrow().id().equals(it.id()))
        .sorted(IN_ORDER)
        .toList();
  }

  /** Those of earlier versions that have a slot to themselves in this one. */
  List<AllocationRecord> outdated() {
    return goingOn.stream()
        .filter(allocation -> allocation.jobVersion() != version.version())
        .filter(allocation -> !of(allocation).canary() && allocation.index() < group.count())
        .toList();
  }

  /** Whether the job has changed under an allocation in a way that its tasks cannot follow. */
  boolean needsReplacing(AllocationRecord allocation) {
    return changedSince.computeIfAbsent(
        allocation.jobVersion(),
        _ -> Changes.replaceGroup(plan.versionOf(allocation).job(), version.job(), group.name()));
  }

  /** Of two in one slot, as there are after a promotion, the newer. */
  Optional<AllocationRecord> holder(Slot slot) {
    return Optional.ofNullable(holders.get(slot));
  }

  /** Whether it has one that was asked to stop and has not ended yet. */
  boolean isVacating(Slot slot) {
    return vacating.contains(slot);
  }

  Optional<AllocationRecord> predecessor(Slot slot) {
    return Optional.ofNullable(predecessors.get(slot));
  }
}
