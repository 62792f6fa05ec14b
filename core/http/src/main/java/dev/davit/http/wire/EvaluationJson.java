package dev.davit.http.wire;

import dev.davit.api.job.Job;
import dev.davit.store.Evaluation;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Evaluations, as of one state. Each stored one is complete before anyone learns its id. */
public record EvaluationJson(State state) {

  public Shape full(Stored<Evaluation> stored) {
    Evaluation evaluation = stored.value();
    Optional<Stored<JobVersion>> version =
        state.get(Table.JOB_VERSIONS, JobVersion.key(evaluation.job(), evaluation.jobVersion()));
    Optional<Job> job = version.map(found -> found.value().job());
    Map<String, Unplaced> unplaced = evaluation.unplaced();
    boolean blocked = isBlocked(evaluation);
    return Shape.of("ID", evaluation.id())
        .and("Namespace", evaluation.job().namespace())
        .and("JobID", evaluation.job().id())
        .and("JobModifyIndex", version.map(Stored::createIndex).orElse(0L))
        .and("Type", job.map(Job::type).orElse(""))
        .and("Priority", job.map(Job::priority).orElse(0))
        .and("TriggeredBy", blocked ? "queued-allocs" : trigger(evaluation))
        .and("Status", status(evaluation))
        .and(
            "BlockedEval",
            blocked || Blocked.of(state, stored).isEmpty() ? "" : Blocked.twin(evaluation.id()))
        .and("PreviousEval", blocked ? Blocked.twin(evaluation.id()) : "")
        .and("DeploymentID", evaluation.deploymentId())
        .and(
            "StatusDescription",
            unplaced.values().stream()
                .flatMap(group -> group.reasons().stream())
                .distinct()
                .collect(Collectors.joining("; ")))
        .and("FailedTGAllocs", failures(unplaced))
        .and("QueuedAllocations", Shape.ofEach(unplaced, Unplaced::count))
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", stored.modifyIndex())
        .and("CreateTime", Shape.nanos(evaluation.created()))
        .and("ModifyTime", Shape.nanos(evaluation.created()));
  }

  public String status(Evaluation evaluation) {
    return isBlocked(evaluation) ? "blocked" : "complete";
  }

  private boolean isBlocked(Evaluation evaluation) {
    return state.get(Table.EVALUATIONS, evaluation.id()).isEmpty();
  }

  private static String trigger(Evaluation evaluation) {
    return switch (evaluation.trigger()) {
      case JOB_REGISTER, FORCED_RESCHEDULE -> "job-register";
      case JOB_DEREGISTER -> "job-deregister";
      case JOB_SCALING -> "job-scaling";
      case PERIODIC_JOB -> "periodic-job";
      case ALLOC_STOP -> "alloc-stop";
      case DEPLOYMENT_WATCHER -> "deployment-watcher";
    };
  }

  static @Nullable Shape failures(Map<String, Unplaced> unplaced) {
    return unplaced.isEmpty() ? null : Shape.ofEach(unplaced, EvaluationJson::metrics);
  }

  private static Shape metrics(Unplaced group) {
    return Shape.of("CoalescedFailures", group.count() - 1)
        .and("Reasons", group.reasons())
        .and("NodesAvailable", group.nodesAvailable())
        .and("NodesEvaluated", group.nodesEvaluated())
        .and("NodesFiltered", group.nodesFiltered())
        .and("NodesExhausted", group.nodesExhausted())
        .and("ConstraintFiltered", group.filtered())
        .and("DimensionExhausted", group.exhausted());
  }
}
