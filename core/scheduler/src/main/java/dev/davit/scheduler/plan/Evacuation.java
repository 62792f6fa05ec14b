package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.scheduler.plan.Slots.Slot;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.DrainOrder;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.NodeState.Drain;
import dev.davit.store.State;
import dev.davit.store.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stops those of a job's allocations whose turn it is to leave a draining node. */
record Evacuation(Plan plan, JobKey job) {
  void run() {
    JobVersion version = plan.latest(job);
    String type = version.job().type();
    Map<String, List<AllocationRecord>> pacedByGroup = new LinkedHashMap<>();
    for (AllocationRecord allocation : plan.allocations(job)) {
      Drain drain = plan.state().stateOf(allocation.nodeId()).drain().orElse(null);
      if (drain == null || !Slots.goesOn(plan.state(), allocation)) {
        continue;
      }
      if (!drain.isOverdue(plan.now())) {
        Optional.ofNullable(drain.deadline()).ifPresent(plan::wakeBy);
      }
      if (!isNext(allocation, drain)) {
        continue;
      }
      if (drain.isOverdue(plan.now()) || type.equals(Job.SYSTEM)) {
        move(allocation);
      } else if (type.equals(Job.SERVICE) && allocation.absence() == null) {
        pacedByGroup.computeIfAbsent(allocation.group(), _ -> new ArrayList<>()).add(allocation);
      }
    }
    pacedByGroup.forEach(
        (name, leaving) ->
            version.job().group(name).ifPresent(group -> migrate(version, group, leaving)));
  }

  private boolean isNext(AllocationRecord allocation, Drain drain) {
    DrainOrder order = new DrainOrder(plan.state(), drain, plan.now());
    return !order.spares(allocation) && order.ahead(allocation).isEmpty();
  }

  /** Moves as many as leave no more than {@code max_parallel} of the group missing or unproven. */
  private void migrate(JobVersion version, Group group, List<AllocationRecord> leaving) {
    Slots slots = new Slots(plan, version, group);
    long room =
        group.data().block("migrate").number("max_parallel")
            - IntStream.range(0, group.count())
                .mapToObj(index -> slots.holder(new Slot(index, "", false)))
                .filter(holder -> holder.filter(this::serves).isEmpty())
                .count();
    leaving.sort(Comparator.comparingInt(AllocationRecord::index));
    for (AllocationRecord allocation : leaving) {
      int cost = serves(allocation) && !slots.of(allocation).canary() ? 1 : 0;
      if (room >= cost) {
        room -= cost;
        move(allocation);
      }
    }
  }

  /** Whether it runs, and any verdict that it is due has been given, for better or worse. */
  private boolean serves(AllocationRecord allocation) {
    State state = plan.state();
    boolean judged =
        state.isMigrant(allocation)
            || plan.find(Table.DEPLOYMENTS, allocation.rollout().deploymentId())
                .filter(deployment -> deployment.status().isActive())
                .isPresent();
    return state.phaseOf(allocation) == Phase.RUNNING
        && (!judged || state.healthOf(allocation).isPresent());
  }

  private void move(AllocationRecord allocation) {
    plan.putIfRoom(Table.ALLOCATIONS, allocation.makingWay(Cause.DRAIN, "its node is draining"));
  }
}
