package dev.davit.http.wire;

import dev.davit.api.job.Group;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Health;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.ScalingHistory;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;

/** How many allocations each group of a job should have and has, and who asked for that. */
public record ScaleJson(State state) {
  public Shape status(Stored<JobRecord> head) {
    JobKey key = head.value().key();
    Stored<JobVersion> version = state.latestVersion(key).orElseThrow();
    Shape groups = new Shape();
    version.value().job().groups().forEach(group -> groups.put(group.name(), group(key, group)));
    return Shape.of("JobID", key.id())
        .and("Namespace", key.namespace())
        .and("JobCreateIndex", head.createIndex())
        .and("JobModifyIndex", version.createIndex())
        .and("JobStopped", version.value().stopped())
        .and("TaskGroups", groups);
  }

  private Shape group(JobKey job, Group group) {
    List<AllocationRecord> placed =
        state.allocationsOf(job).stream()
            .map(Stored::value)
            .filter(allocation -> allocation.group().equals(group.name()))
            .filter(allocation -> allocation.desired() == AllocationRecord.Desired.RUN)
            .filter(allocation -> !state.phaseOf(allocation.id()).isTerminal())
            .toList();
    List<Health> verdicts = placed.stream().flatMap(it -> state.healthOf(it).stream()).toList();
    long healthy = verdicts.stream().filter(Health::healthy).count();
    long running =
        placed.stream()
            .filter(it -> state.phaseOf(it.id()) == AllocationStatus.Phase.RUNNING)
            .count();
    List<Shape> events =
        state.get(Table.SCALING, job.toString()).stream()
            .flatMap(history -> history.value().events().stream())
            .filter(event -> event.group().equals(group.name()))
            .map(ScaleJson::event)
            .toList();
    return Shape.of("Desired", group.count())
        .and("Placed", placed.size())
        .and("Running", running)
        .and("Healthy", healthy)
        .and("Unhealthy", verdicts.size() - healthy)
        .and("Events", events);
  }

  private static Shape event(ScalingHistory.Event event) {
    return Shape.of("Time", Shape.nanos(event.time()))
        .and("Count", event.count().orElse(null))
        .and("PreviousCount", event.previousCount())
        .and("Message", event.message())
        .and("Error", event.error())
        .and("Meta", event.meta())
        .and("EvalID", event.evaluationId().isEmpty() ? null : event.evaluationId());
  }
}
