package dev.davit.scheduler.plan;

import dev.davit.api.job.Job;
import dev.davit.scheduler.Forecast.Updates;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Desired;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One comparison of a job with its allocations, a step at a time across all its groups. */
final class Reconciliation {
  private final Plan plan;
  private final JobKey key;
  private final JobVersion version;
  private final Map<String, GroupReconciliation> groups = new LinkedHashMap<>();
  private final Map<String, Integer> dropped = new TreeMap<>();

  Reconciliation(Plan plan, JobKey key) {
    this.plan = plan;
    this.key = key;
    this.version = plan.latest(key);
  }

  void run() {
    if (!version.stopped() && !Launches.isParent(version.job())) {
      version
          .job()
          .groups()
          .forEach(
              group -> groups.put(group.name(), new GroupReconciliation(plan, version, group)));
    }
    Claims staying = new Claims(plan.state());
    long first = plan.head(key).firstVersion();
    for (AllocationRecord allocation : plan.allocations(key)) {
      if (allocation.jobVersion() < first) {
        continue;
      }
      GroupReconciliation group = groups.get(allocation.group());
      if (group == null || !group.wantsIndex(allocation)) {
        drop(allocation);
      } else if (allocation.jobVersion() == version.version()
          && Slots.holdsItsPlace(plan.state(), allocation)) {
        staying.keep(allocation);
      }
    }
    groups.values().forEach(group -> group.tidy(staying));
    Claims present = claims();
    groups.values().forEach(group -> group.fill(present));
    if (groups.values().stream().anyMatch(GroupReconciliation::looksAhead)) {
      Claims coming = claimsOnceVacated();
      groups.values().forEach(group -> group.reserve(coming));
      groups.values().forEach(group -> group.replace(coming));
    }
  }

  private void drop(AllocationRecord allocation) {
    if (Slots.goesOn(plan.state(), allocation)) {
      dropped.merge(allocation.group(), 1, Integer::sum);
      if (plan.admits(1)) {
        plan.put(
            Table.ALLOCATIONS,
            allocation.stopped(
                version.stopped() ? "its job was stopped" : "its job no longer needs it"));
      }
    } else if (allocation.lineage().rescheduleAt() != null && plan.admits(1)) {
      plan.put(Table.ALLOCATIONS, allocation.with(allocation.lineage().dueAt(null)));
    }
  }

  private Claims claims() {
    Claims claims = new Claims(plan.state());
    allocations()
        .filter(allocation -> Slots.holdsItsPlace(plan.state(), allocation))
        .forEach(claims::keep);
    return claims;
  }

  /** The nodes as they will be once those of the job's allocations that are stopping have ended. */
  private Claims claimsOnceVacated() {
    Claims claims = claims();
    allocations()
        .filter(allocation -> allocation.desired() == Desired.STOP)
        .forEach(claims::vacate);
    return claims;
  }

  private Stream<AllocationRecord> allocations() {
    return plan.allocations(key).stream();
  }

  JobRecord.Status status() {
    Job job = version.job();
    boolean standing =
        !version.stopped() && (Launches.isParent(job) || job.type().equals(Job.SYSTEM));
    long first = plan.head(key).firstVersion();
    if (standing
        || allocations()
            .anyMatch(
                one -> one.jobVersion() >= first && !plan.state().phaseOf(one).isTerminal())) {
      return JobRecord.Status.RUNNING;
    }
    boolean owed = groups.values().stream().anyMatch(GroupReconciliation::isOwedMore);
    return owed ? JobRecord.Status.PENDING : JobRecord.Status.DEAD;
  }

  Map<String, Unplaced> unplaced() {
    Map<String, Unplaced> unplaced = new LinkedHashMap<>();
    groups.forEach((name, group) -> group.unplaced().ifPresent(why -> unplaced.put(name, why)));
    return Collections.unmodifiableMap(unplaced);
  }

  /** By group, how many allocations it should have. */
  Map<String, Integer> desired() {
    Map<String, Integer> desired = new HashMap<>();
    groups.forEach((name, group) -> desired.put(name, group.desired()));
    return desired;
  }

  Map<String, Updates> updates() {
    Map<String, Updates> updates = new LinkedHashMap<>();
    groups.forEach(
        (name, group) -> updates.put(name, group.updates(dropped.getOrDefault(name, 0))));
    dropped.forEach((name, count) -> updates.putIfAbsent(name, new Updates(0, count, 0, 0, 0, 0)));
    return Collections.unmodifiableMap(updates);
  }
}
