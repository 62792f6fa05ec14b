package dev.davit.why;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.jobspec.Schedule;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.Stored;
import dev.davit.why.Explanation.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a periodic or parameterized job, which runs nothing itself, waits for. */
record LaunchReasons(Evidence evidence, JobVersion latest) {
  List<Reason> all() {
    Job job = latest.job();
    if (!job.isPeriodic() && !job.isParameterized()) {
      return List.of();
    }
    List<Reason> reasons = new ArrayList<>();
    if (!latest.stopped()) {
      reasons.add(
          Reason.ofJob(
              job.isParameterized()
                  ? "It waits to be dispatched."
                  : nextLaunch(job.data().block("periodic"))));
    }
    evidence.state().childrenOf(JobKey.of(job)).stream()
        .max(Comparator.comparingLong(Stored::createIndex))
        .map(child -> JobReasons.of(evidence, child.value()).explain())
        .ifPresent(
            child -> {
              reasons.add(Reason.ofJob("Its latest child: " + child.summary()));
              reasons.addAll(child.reasons());
            });
    return reasons;
  }

  private String nextLaunch(Data periodic) {
    if (!periodic.flag("enabled")) {
      return "Its schedule is not enabled.";
    }
    return Schedule.of(periodic)
        .next(evidence.now())
        .map(time -> "Its next launch is at " + time + ", in " + evidence.until(time) + ".")
        .orElse("Its schedule has no further launch.");
  }
}
