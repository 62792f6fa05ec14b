package dev.davit.why;

import dev.davit.store.Deployment;
import dev.davit.store.JobRecord;
import dev.davit.store.Table;
import dev.davit.why.Explanation.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What holds up the rolling out of a job's latest version. */
record DeploymentReasons(Evidence evidence) {
  List<Reason> of(JobRecord job) {
    return evidence.state().get(Table.DEPLOYMENTS, job.deploymentId()).stream()
        .flatMap(deployment -> describe(deployment.value()))
        .map(text -> Reason.ofJob(TaskReasons.sentence(text)))
        .toList();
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
