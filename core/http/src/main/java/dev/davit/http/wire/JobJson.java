package dev.davit.http.wire;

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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Jobs, as of one state. */
public record JobJson(State state) {
  private static final List<String> COUNTS =
      List.of("Queued", "Starting", "Running", "Complete", "Failed", "Lost", "Unknown");

  public Shape full(Stored<JobVersion> version) {
    Shape json = new Shape();
    json.putAll(Jobs.toJson(version.value().job()));
    return withStanding(json, version)
        .and("Version", shownVersion(JobKey.of(version.value().job()), version.value().version()));
  }

  public Shape stub(Stored<JobRecord> head) {
    Stored<JobVersion> version = latest(head);
    Job job = version.value().job();
    Shape json =
        Shape.of("ID", job.id())
            .and("Name", job.name())
            .and("Namespace", job.namespace())
            .and("Type", job.type())
            .and("Priority", job.priority())
            .and("Datacenters", job.datacenters())
            .and("NodePool", job.nodePool())
            .and("ParentID", "")
            .and("Periodic", job.data().has("periodic"))
            .and("ParameterizedJob", job.data().has("parameterized"))
            .and("Meta", job.meta())
            .and("JobSummary", summary(head));
    return withStanding(json, version);
  }

  public Shape summary(Stored<JobRecord> head) {
    JobKey key = head.value().key();
    Map<String, Map<String, Integer>> groups = new LinkedHashMap<>();
    latest(head).value().job().groups().forEach(group -> groups.put(group.name(), noCounts()));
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
          };
      groups
          .computeIfAbsent(allocation.value().group(), _ -> noCounts())
          .merge(count, 1, Integer::sum);
    }
    return Shape.of("JobID", key.id())
        .and("Namespace", key.namespace())
        .and("Summary", groups)
        .and("Children", Shape.of("Pending", 0).and("Running", 0).and("Dead", 0))
        .and("CreateIndex", head.createIndex())
        .and("ModifyIndex", Math.max(head.modifyIndex(), state.revision(Table.STATUSES)));
  }

  /** A job counts its versions from zero, even if a purged one of its name has left some. */
  long shownVersion(JobKey job, long version) {
    long first = state.job(job).map(head -> head.value().firstVersion()).orElse(0L);
    return version >= first ? version - first : version;
  }

  private Shape withStanding(Shape json, Stored<JobVersion> version) {
    Optional<Stored<JobRecord>> head = state.job(JobKey.of(version.value().job()));
    JobRecord.Status status =
        head.map(found -> found.value().status()).orElse(JobRecord.Status.DEAD);
    return json.and("Status", status.name().toLowerCase(Locale.ROOT))
        .and("StatusDescription", "")
        .and("Stop", version.value().stopped())
        .and("SubmitTime", Shape.nanos(version.value().submitted()))
        .and("CreateIndex", head.map(Stored::createIndex).orElse(version.createIndex()))
        .and("ModifyIndex", head.map(Stored::modifyIndex).orElse(version.modifyIndex()))
        .and("JobModifyIndex", version.createIndex());
  }

  private Stored<JobVersion> latest(Stored<JobRecord> head) {
    return state.latestVersion(head.value().key()).orElseThrow();
  }

  private static Map<String, Integer> noCounts() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    COUNTS.forEach(name -> counts.put(name, 0));
    return counts;
  }
}
