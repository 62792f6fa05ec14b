package dev.davit.http.wire;

import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Allocations, as of one state: what the scheduler wants joined with what the node reports. */
public record AllocationJson(State state) {
  public Shape stub(Stored<AllocationRecord> stored) {
    AllocationRecord allocation = stored.value();
    Optional<Stored<AllocationStatus>> report = state.get(Table.STATUSES, allocation.id());
    Optional<AllocationStatus> status = report.map(Stored::value);
    Instant modified = status.map(AllocationStatus::modified).orElse(allocation.created());
    return Shape.of("ID", allocation.id())
        .and("Name", allocation.name())
        .and("Namespace", allocation.job().namespace())
        .and("JobID", allocation.job().id())
        .and("JobType", job(allocation).map(found -> found.value().job().type()).orElse(""))
        .and(
            "JobVersion",
            new JobJson(state).shownVersion(allocation.job(), allocation.jobVersion()))
        .and("TaskGroup", allocation.group())
        .and("EvalID", allocation.evaluationId())
        .and("NodeID", allocation.nodeId())
        .and(
            "NodeName",
            state.get(Table.NODES, allocation.nodeId()).map(node -> node.value().name()).orElse(""))
        .and("DesiredStatus", allocation.desired().name().toLowerCase(Locale.ROOT))
        .and("DesiredDescription", allocation.desiredReason())
        .and("ClientStatus", state.phaseOf(allocation.id()).name().toLowerCase(Locale.ROOT))
        .and("ClientDescription", status.map(AllocationStatus::description).orElse(""))
        .and(
            "TaskStates",
            status.map(found -> Shape.ofEach(found.tasks(), TaskJson::state)).orElse(null))
        .and("DeploymentStatus", null)
        .and("FollowupEvalID", "")
        .and("NextAllocation", allocation.lineage().nextId())
        .and("RescheduleTracker", reschedules(allocation.lineage().reschedules()))
        .and("CreateIndex", stored.createIndex())
        .and(
            "ModifyIndex",
            Math.max(stored.modifyIndex(), report.map(Stored::modifyIndex).orElse(0L)))
        .and("CreateTime", Shape.nanos(allocation.created()))
        .and("ModifyTime", Shape.nanos(modified));
  }

  public Shape full(Stored<AllocationRecord> stored) {
    AllocationRecord allocation = stored.value();
    Optional<Stored<JobVersion>> job = job(allocation);
    Shape json =
        stub(stored)
            .and("PreviousAllocation", allocation.lineage().previousId())
            .and("AllocModifyIndex", stored.modifyIndex())
            .and("Job", job.map(new JobJson(state)::full).orElse(null));
    job.flatMap(found -> found.value().job().group(allocation.group()))
        .ifPresent(group -> json.putAll(new ResourcesJson(allocation, group).fields()));
    return json;
  }

  private Optional<Stored<JobVersion>> job(AllocationRecord allocation) {
    return state.get(Table.JOB_VERSIONS, allocation.jobVersionKey());
  }

  private static @Nullable Shape reschedules(List<AllocationRecord.Reschedule> reschedules) {
    return reschedules.isEmpty()
        ? null
        : Shape.of("Events", reschedules.stream().map(AllocationJson::reschedule));
  }

  private static Shape reschedule(AllocationRecord.Reschedule reschedule) {
    return Shape.of("RescheduleTime", Shape.nanos(reschedule.time()))
        .and("PrevAllocID", reschedule.allocationId())
        .and("PrevNodeID", reschedule.nodeId())
        .and("Delay", reschedule.delay().toNanos());
  }
}
