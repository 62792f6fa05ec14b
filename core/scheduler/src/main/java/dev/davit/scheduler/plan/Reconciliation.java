package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.AllocationRecord.Lineage;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a job with its allocations. Each index of each group is a slot, which holds at
 * most one allocation that has not ended: a replacement waits for the one before it.
 */
final class Reconciliation {
  private final Planner planner;
  private final State state;
  private final JobRecord head;
  private final JobVersion version;
  private final Job job;
  private final Plan plan;
  private final Claims claims;

  private final Map<String, Group> groups = new LinkedHashMap<>();
  private final Set<Slot> occupied = new HashSet<>();
  private final Map<Slot, AllocationRecord> lastEnded = new HashMap<>();
  private final Map<String, Unplaced> unplaced = new LinkedHashMap<>();
  private boolean running;
  private boolean owed;

  private record Slot(String group, int index) {}

  Reconciliation(Planner planner, JobRecord head, JobVersion version, Plan plan) {
    this.planner = planner;
    this.state = planner.state();
    this.head = head;
    this.version = version;
    this.job = version.job();
    this.plan = plan;
    this.claims = new Claims(state);
    job.groups().forEach(group -> groups.put(group.name(), group));
  }

  void run() {
    List<AllocationRecord> outdated = new ArrayList<>();
    for (Stored<AllocationRecord> stored : state.filedUnder(Table.ALLOCATIONS, head.key())) {
      survey(stored.value(), outdated);
    }
    outdated.sort(Comparator.comparingInt(AllocationRecord::index));
    outdated.forEach(this::keepOrStop);
    if (!version.stopped()) {
      groups.values().forEach(this::fill);
    }
  }

  JobRecord.Status status() {
    if (running) {
      return JobRecord.Status.RUNNING;
    }
    return owed ? JobRecord.Status.PENDING : JobRecord.Status.DEAD;
  }

  Map<String, Unplaced> unplaced() {
    return Collections.unmodifiableMap(unplaced);
  }

  private void survey(AllocationRecord allocation, List<AllocationRecord> outdated) {
    Slot slot = new Slot(allocation.group(), allocation.index());
    boolean purged = allocation.jobVersion() < head.firstVersion();
    boolean current = allocation.jobVersion() == version.version();
    if (state.phaseOf(allocation.id()).isTerminal()) {
      if (!purged && allocation.lineage().nextId().isEmpty()) {
        lastEnded.put(slot, allocation);
        if (!current && !isWanted(allocation)) {
          setRescheduleTime(allocation, null);
        }
      }
      return;
    }
    occupied.add(slot);
    running |= !purged;
    if (!purged && allocation.desired() == Desired.RUN) {
      if (current) {
        claims.keep(allocation);
      } else {
        outdated.add(allocation);
      }
    }
  }

  private boolean isWanted(AllocationRecord allocation) {
    Group group = groups.get(allocation.group());
    return !version.stopped() && group != null && allocation.index() < group.count();
  }

  private void keepOrStop(AllocationRecord allocation) {
    if (!plan.admits(1)) {
      return;
    }
    Optional<String> reason = reasonToStop(allocation);
    if (reason.isEmpty()) {
      claims.keep(allocation);
    }
    plan.put(
        Table.ALLOCATIONS,
        reason.map(allocation::stopped).orElseGet(() -> allocation.atVersion(version.version())));
  }

  private Optional<String> reasonToStop(AllocationRecord allocation) {
    if (version.stopped()) {
      return Optional.of("its job was stopped");
    }
    Group group = groups.get(allocation.group());
    if (group == null || allocation.index() >= group.count()) {
      return Optional.of("its job no longer needs it");
    }
    Job before =
        state.get(Table.JOB_VERSIONS, allocation.jobVersionKey()).orElseThrow().value().job();
    if (Differences.reachTasks(before, job, group.name())) {
      return Optional.of("its job changed");
    }
    Feasibility feasibility = new Feasibility(job, group, planner.region());
    boolean mayStay =
        state
            .get(Table.NODES, allocation.nodeId())
            .filter(node -> feasibility.mayStayOn(node.value(), claims))
            .isPresent();
    return mayStay ? Optional.empty() : Optional.of("its job no longer allows its node");
  }

  private void fill(Group group) {
    Placer placer = new Placer(planner, job, group, claims);
    int waiting = 0;
    for (int index = 0; index < group.count(); index++) {
      Slot slot = new Slot(group.name(), index);
      if (occupied.contains(slot)) {
        owed = true;
        continue;
      }
      AllocationRecord previous = lastEnded.get(slot);
      Optional<Lineage> lineage = successorOf(previous, group);
      if (lineage.isEmpty()) {
        continue;
      }
      owed = true;
      if (!plan.admits(2)) {
        return;
      }
      Optional<Placer.Offer> offer = placer.next();
      if (offer.isPresent()) {
        place(slot, offer.get(), previous, lineage.get());
      } else {
        waiting++;
        if (previous != null) {
          setRescheduleTime(previous, null);
        }
      }
    }
    if (waiting > 0) {
      unplaced.put(group.name(), placer.explain(waiting));
    }
  }

  /** The lineage of the allocation that an empty slot should get now, if any. */
  private Optional<Lineage> successorOf(@Nullable AllocationRecord previous, Group group) {
    if (previous == null) {
      return Optional.of(Lineage.NONE);
    }
    if (previous.jobVersion() != version.version() || previous.desired() == Desired.STOP) {
      return Optional.of(new Lineage(previous.id(), "", List.of(), null));
    }
    AllocationStatus status = state.get(Table.STATUSES, previous.id()).orElseThrow().value();
    if (status.phase() == AllocationStatus.Phase.COMPLETE && job.runsToCompletion()) {
      return Optional.empty();
    }
    Rescheduling rescheduling = Rescheduling.of(group.reschedule(), previous, status);
    if (!rescheduling.isAllowed()) {
      return Optional.empty();
    }
    Instant due = rescheduling.due();
    if (due.isAfter(planner.now())) {
      owed = true;
      plan.wakeBy(due);
      setRescheduleTime(previous, due);
      return Optional.empty();
    }
    return Optional.of(rescheduling.lineageAt(planner.now()));
  }

  private void setRescheduleTime(AllocationRecord allocation, @Nullable Instant due) {
    Lineage lineage = allocation.lineage().dueAt(due);
    if (!lineage.equals(allocation.lineage()) && plan.admits(1)) {
      plan.put(Table.ALLOCATIONS, allocation.with(lineage));
    }
  }

  private void place(
      Slot slot, Placer.Offer offer, @Nullable AllocationRecord previous, Lineage lineage) {
    AllocationRecord allocation =
        new AllocationRecord(
            planner.newId(),
            head.key(),
            version.version(),
            slot.group(),
            slot.index(),
            offer.nodeId(),
            Desired.RUN,
            "",
            offer.ports(),
            version.neededHooks().getOrDefault(slot.group(), Map.of()),
            planner.now(),
            head.evaluationId(),
            offer.resources(),
            offer.cores(),
            lineage);
    claims.add(allocation);
    running = true;
    plan.put(Table.ALLOCATIONS, allocation);
    if (previous != null) {
      // In the same write, so that no restart can replace it twice.
      plan.put(Table.ALLOCATIONS, previous.with(previous.lineage().followedBy(allocation.id())));
    }
  }
}
