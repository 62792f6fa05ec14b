package dev.davit.http.wire;

import dev.davit.api.http.Caller;
import dev.davit.api.job.Job;
import dev.davit.jobspec.Jobs;
import dev.davit.store.AllocationRecord;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Jobs, as of one state and as one caller may see them. */
public record JobJson(State state, Caller caller) {
  private static final List<String> COUNTS =
      List.of("Queued", "Starting", "Running", "Complete", "Failed", "Lost", "Unknown");

  public Shape full(Stored<JobVersion> version) {
    Job job = shown(version);
    Shape json = new Shape();
    json.putAll(Jobs.toJson(job));
    return withStanding(json, version)
        .and("ParentID", job.parentId())
        .and("Dispatched", job.isDispatched())
        .and("Payload", job.payload().length == 0 ? null : job.payload())
        .and("Stable", version.value().stable())
        .and("Version", shownVersion(state, JobKey.of(job), version.value().version()));
  }

  public Shape latest(Stored<JobRecord> head) {
    return full(versionOf(head));
  }

  public Shape stub(Stored<JobRecord> head) {
    Stored<JobVersion> version = versionOf(head);
    Job job = shown(version);
    Shape json =
        Shape.of("ID", job.id())
            .and("Name", job.name())
            .and("Namespace", job.namespace())
            .and("Type", job.type())
            .and("Priority", job.priority())
            .and("Datacenters", job.datacenters())
            .and("NodePool", job.nodePool())
            .and("ParentID", job.parentId())
            .and("Periodic", job.isPeriodic())
            .and("ParameterizedJob", job.isParameterized())
            .and("Meta", job.meta())
            .and("JobSummary", summary(head));
    return withStanding(json, version);
  }

  public Shape summary(Stored<JobRecord> head) {
    JobKey key = head.value().key();
    Job job = versionOf(head).value().job();
    Map<String, Map<String, Integer>> groups = new LinkedHashMap<>();
    job.groups().forEach(group -> groups.put(group.name(), noCounts()));
    state
        .unplaced(key)
        .forEach(
            (group, waiting) ->
                groups.computeIfAbsent(group, _ -> noCounts()).put("Queued", waiting.count()));
    for (Stored<AllocationRecord> allocation : state.allocationsOf(key)) {
      String count =
          switch (state.phaseOf(allocation.value().id())) {
            case PENDING -> "Starting";
            case RUNNING -> "Running";
            case COMPLETE -> "Complete";
            case FAILED -> "Failed";
            case UNKNOWN -> "Unknown";
            case LOST -> "Lost";
          };
      groups
          .computeIfAbsent(allocation.value().group(), _ -> noCounts())
          .merge(count, 1, Integer::sum);
    }
    boolean parent = job.isPeriodic() || job.isParameterized();
    return Shape.of("JobID", key.id())
        .and("Namespace", key.namespace())
        .and("Summary", groups)
        .and("Children", children(parent ? state.childrenOf(key) : List.of()))
        .and("CreateIndex", head.createIndex())
        .and(
            "ModifyIndex",
            Math.max(
                head.modifyIndex(),
                Math.max(state.revision(Table.STATUSES), state.revision(Table.ALLOCATIONS))));
  }

  private static Shape children(List<Stored<JobRecord>> children) {
    Function<JobRecord.Status, Long> count =
        status -> children.stream().filter(child -> child.value().status() == status).count();
    return Shape.of("Pending", count.apply(JobRecord.Status.PENDING))
        .and("Running", count.apply(JobRecord.Status.RUNNING))
        .and("Dead", count.apply(JobRecord.Status.DEAD));
  }

  /** A job counts its versions from zero, even if a purged one of its name has left some. */
  public static long shownVersion(State state, JobKey job, long version) {
    long first = state.job(job).map(head -> head.value().firstVersion()).orElse(0L);
    return version >= first ? version - first : version;
  }

  /** Nomad's {@code JobModifyIndex}: the revision that created a version. */
  public static long modifyIndex(State state, JobKey job, long version) {
    return state
        .get(Table.JOB_VERSIONS, JobVersion.key(job, version))
        .map(Stored::createIndex)
        .orElse(0L);
  }

  private Job shown(Stored<JobVersion> version) {
    return Secrets.shownTo(caller, version.value()).job();
  }

  private Shape withStanding(Shape json, Stored<JobVersion> version) {
    Optional<Stored<JobRecord>> head = state.job(JobKey.of(version.value().job()));
    JobRecord.Status status =
        head.map(found -> found.value().status()).orElse(JobRecord.Status.DEAD);
    return json.and("Status", Shape.word(status))
        .and("StatusDescription", "")
        .and("Stop", version.value().stopped())
        .and("SubmitTime", Shape.nanos(version.value().submitted()))
        .and("CreateIndex", head.map(Stored::createIndex).orElse(version.createIndex()))
        .and("ModifyIndex", head.map(Stored::modifyIndex).orElse(version.modifyIndex()))
        .and("JobModifyIndex", version.createIndex());
  }

  private Stored<JobVersion> versionOf(Stored<JobRecord> head) {
    return state.latestVersion(head.value().key()).orElseThrow();
  }

  private static Map<String, Integer> noCounts() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    COUNTS.forEach(name -> counts.put(name, 0));
    return counts;
  }
}
