package dev.davit.why;

import dev.davit.api.job.Job;
import dev.davit.store.Deployment;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Stored;
import dev.davit.why.Explanation.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What holds up the rolling out of a job's latest version. */
record DeploymentReasons(Evidence evidence) {
  List<Reason> of(JobRecord job) {
    return evidence.state().deploymentsOf(job.key()).stream()
        .map(Stored::value)
        .filter(one -> one.id().equals(job.deploymentId()) || wasJustReverted(one, job))
        .flatMap(
            one ->
                Stream.concat(
                    describe(one).map(text -> Reason.ofJob(TaskReasons.sentence(text))),
                    missedDeadline(one).stream()))
        .toList();
  }

  /** Without it, a job that went back to its last version would look as if nothing had happened. */
  private boolean wasJustReverted(Deployment deployment, JobRecord job) {
    if (deployment.status() != Deployment.Status.FAILED
        || deployment.jobVersion() != job.version() - 1) {
      return false;
    }
    List<Stored<JobVersion>> versions = evidence.state().versionsOf(job.key());
    Job latest = versions.getLast().value().job();
    return versions.stream()
        .map(Stored::value)
        .anyMatch(old -> old.version() < deployment.jobVersion() && old.job().equals(latest));
  }

  /** One that still runs speaks for itself. */
  private Optional<Reason> missedDeadline(Deployment deployment) {
    return evidence.state().allocationsOf(deployment.job()).stream()
        .map(Stored::value)
        .filter(_ -> deployment.status() == Deployment.Status.FAILED)
        .filter(one -> one.rollout().deploymentId().equals(deployment.id()))
        .filter(one -> evidence.state().phaseOf(one).isTerminal())
        .flatMap(one -> new AllocationReasons(evidence, one).missedDeadline().stream())
        .findFirst();
  }

  private Stream<String> describe(Deployment deployment) {
    String name = "Deployment " + Words.shortId(deployment.id());
    return switch (deployment.status()) {
      case SUCCESSFUL, CANCELLED -> Stream.empty();
      case FAILED -> Stream.of(name + " has failed: " + deployment.description());
      case PAUSED -> Stream.of(name + " is paused: " + deployment.description());
      case RUNNING ->
          new TreeMap<>(deployment.groups())
              .entrySet().stream()
                  .flatMap(
                      group ->
                          awaited(group.getValue()).stream()
                              .map(
                                  text ->
                                      name
                                          + " is under way. Group \""
                                          + group.getKey()
                                          + "\" "
                                          + text));
    };
  }

  private Optional<String> awaited(Deployment.Progress group) {
    boolean canaries = group.awaitsPromotion();
    int wanted = canaries ? group.desiredCanaries() : group.tally().desired();
    int healthy = group.tally().healthy();
    if (healthy >= wanted) {
      return canaries
          ? Optional.of("has healthy canaries, and waits to be promoted")
          : Optional.empty();
    }
    String all =
        canaries
            ? wanted + (wanted == 1 ? " canary" : " canaries")
            : Words.count(wanted, "allocation");
    Instant deadline = group.requireProgressBy();
    return Optional.of(
        "has "
            + healthy
            + " of "
            + all
            + " healthy"
            + (deadline == null
                ? ""
                : ", and fails unless it gains one in " + evidence.until(deadline)));
  }
}
