package dev.davit.http.wire;

import dev.davit.api.data.Data;
import dev.davit.api.http.Caller;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Health;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Allocations, as of one state: what the scheduler wants joined with what the node reports. */
public record AllocationJson(State state, Caller caller) {
  public Shape stub(Stored<AllocationRecord> stored) {
    AllocationRecord allocation = stored.value();
    Optional<Stored<AllocationStatus>> report = state.get(Table.STATUSES, allocation.id());
    Optional<AllocationStatus> status = report.map(Stored::value);
    Instant modified = status.map(AllocationStatus::modified).orElse(allocation.created());
    boolean drained = allocation.lineage().cause() == AllocationRecord.Cause.DRAIN;
    return Shape.of("ID", allocation.id())
        .and("Name", allocation.name())
        .and("Namespace", allocation.job().namespace())
        .and("JobID", allocation.job().id())
        .and("JobType", job(allocation).map(found -> found.value().job().type()).orElse(""))
        .and("JobVersion", JobJson.shownVersion(state, allocation.job(), allocation.jobVersion()))
        .and("TaskGroup", allocation.group())
        .and("EvalID", allocation.evaluationId())
        .and("NodeID", allocation.nodeId())
        .and(
            "NodeName",
            state.get(Table.NODES, allocation.nodeId()).map(node -> node.value().name()).orElse(""))
        .and("DesiredStatus", Shape.word(allocation.desired()))
        .and("DesiredDescription", allocation.desiredReason())
        .and("ClientStatus", Shape.word(state.phaseOf(allocation.id())))
        .and("ClientDescription", description(allocation, status))
        .and(
            "TaskStates",
            status.map(found -> Shape.ofEach(found.tasks(), TaskJson::state)).orElse(null))
        .and("DeploymentID", allocation.rollout().deploymentId())
        .and("DeploymentStatus", rollout(allocation))
        .and("PreviousAllocation", allocation.lineage().previousId())
        .and("DesiredTransition", drained ? Shape.of("Migrate", true) : Data.EMPTY)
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

  public Shape stubWithResources(Stored<AllocationRecord> stored) {
    AllocationRecord allocation = stored.value();
    Shape json = stub(stored);
    job(allocation)
        .flatMap(found -> found.value().job().group(allocation.group()))
        .ifPresent(group -> json.putAll(new ResourcesJson(allocation, group).fields()));
    return json;
  }

  public Shape full(Stored<AllocationRecord> stored) {
    return stubWithResources(stored)
        .and("AllocModifyIndex", stored.modifyIndex())
        .and("Metrics", Data.EMPTY)
        .and("Job", job(stored.value()).map(new JobJson(state, caller)::full).orElse(null));
  }

  private String description(AllocationRecord allocation, Optional<AllocationStatus> status) {
    return switch (state.phaseOf(allocation)) {
      case UNKNOWN -> "Its node is not heard from";
      case LOST -> "Its node went down";
      case PENDING, RUNNING, COMPLETE, FAILED ->
          status.map(AllocationStatus::description).orElse("");
    };
  }

  private @Nullable Shape rollout(AllocationRecord allocation) {
    Optional<Health> health = state.healthOf(allocation);
    if (health.isEmpty() && !allocation.rollout().canary()) {
      return null;
    }
    return Shape.of("Healthy", health.map(Health::healthy).orElse(null))
        .and("Timestamp", health.map(Health::time).orElse(null))
        .and("Canary", allocation.rollout().canary());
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
