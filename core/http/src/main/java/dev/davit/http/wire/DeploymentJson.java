package dev.davit.http.wire;

import dev.davit.store.Deployment;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Stored;

/** Deployments, as of one state. */
public record DeploymentJson(State state) {
  public Shape full(Stored<Deployment> stored) {
    Deployment deployment = stored.value();
    JobKey job = deployment.job();
    long jobIndex = JobJson.modifyIndex(state, job, deployment.jobVersion());
    return Shape.of("ID", deployment.id())
        .and("Namespace", job.namespace())
        .and("JobID", job.id())
        .and("JobVersion", JobJson.shownVersion(state, job, deployment.jobVersion()))
        .and("JobModifyIndex", jobIndex)
        .and("JobSpecModifyIndex", jobIndex)
        .and("JobCreateIndex", state.job(job).map(Stored::createIndex).orElse(0L))
        .and("IsMultiregion", false)
        .and("TaskGroups", Shape.ofEach(deployment.groups(), DeploymentJson::progress))
        .and("Status", Shape.word(deployment.status()))
        .and("StatusDescription", deployment.description())
        .and("CreateIndex", stored.createIndex())
        .and("ModifyIndex", stored.modifyIndex())
        .and("CreateTime", Shape.nanos(deployment.created()))
        .and("ModifyTime", Shape.nanos(deployment.modified()));
  }

  private static Shape progress(Deployment.Progress progress) {
    Deployment.Tally tally = progress.tally();
    return Shape.of("AutoRevert", progress.autoRevert())
        .and("AutoPromote", progress.autoPromote())
        .and("ProgressDeadline", progress.progressDeadline())
        .and("RequireProgressBy", progress.requireProgressBy())
        .and("Promoted", progress.promoted())
        .and("PlacedCanaries", tally.canaries())
        .and("DesiredCanaries", progress.desiredCanaries())
        .and("DesiredTotal", tally.desired())
        .and("PlacedAllocs", tally.placed())
        .and("HealthyAllocs", tally.healthy())
        .and("UnhealthyAllocs", tally.unhealthy());
  }
}
