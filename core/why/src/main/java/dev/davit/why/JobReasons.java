package dev.davit.why;

import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.Unplaced;
import dev.davit.why.Explanation.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What keeps a job from running as it was asked to. */
record JobReasons(Evidence evidence, JobRecord head, JobVersion latest) {
  /** A job's allocations tend to share their trouble, and an explanation should fit a screen. */
  private static final int MOST_ALLOCATIONS = 3;

  static JobReasons of(Evidence evidence, JobRecord head) {
    return new JobReasons(
        evidence, head, evidence.state().latestVersion(head.key()).orElseThrow().value());
  }

  Explanation explain() {
    Subject subject = new Subject.OfJob(head);
    List<AllocationRecord> current =
        subject.allocations(evidence.state()).stream().filter(this::stillCounts).toList();
    List<Reason> reasons = new ArrayList<>();
    if (latest.stopped()) {
      reasons.add(Reason.ofJob("It was stopped " + evidence.since(latest.submitted()) + " ago."));
    }
    evidence
        .state()
        .unplaced(head.key())
        .forEach((group, unplaced) -> reasons.addAll(unplaced(group, unplaced)));
    reasons.addAll(new DeploymentReasons(evidence).of(head));
    reasons.addAll(new LaunchReasons(evidence, latest).all());
    reasons.addAll(ofAllocations(current));
    String status = Words.lower(head.status());
    String summary = "Job \"%s\" is %s%s.".formatted(head.key().id(), status, tally(current));
    return new Explanation(subject, status, summary, reasons);
  }

  private boolean stillCounts(AllocationRecord allocation) {
    return !phaseOf(allocation).isTerminal()
        || evidence.state().teardownOf(allocation) == AllocationStatus.Teardown.OWED
        || (allocation.lineage().nextId().isEmpty()
            && (allocation.desired() == AllocationRecord.Desired.RUN || hasLeftAGap(allocation))
            && (allocation.jobVersion() == head.version()
                || allocation.lineage().rescheduleAt() != null));
  }

  /** Whether its node's drain or loss has left the job short of it. */
  private boolean hasLeftAGap(AllocationRecord allocation) {
    AllocationRecord.Cause cause = allocation.lineage().cause();
    return (cause == AllocationRecord.Cause.DRAIN || cause == AllocationRecord.Cause.LOST_NODE)
        && !latest.job().type().equals(Job.SYSTEM);
  }

  private AllocationStatus.Phase phaseOf(AllocationRecord allocation) {
    return evidence.state().phaseOf(allocation.id());
  }

  private String tally(List<AllocationRecord> allocations) {
    Map<AllocationStatus.Phase, Integer> counts = new TreeMap<>();
    allocations.forEach(allocation -> counts.merge(phaseOf(allocation), 1, Integer::sum));
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (phase, count) -> parts.add(Words.count(count, "allocation") + " " + Words.lower(phase)));
    return parts.isEmpty() ? "" : ": " + String.join(", ", parts);
  }

  private List<Reason> unplaced(String group, Unplaced unplaced) {
    List<Reason> reasons = new ArrayList<>();
    reasons.add(
        Reason.ofJob(
            TaskReasons.sentence(
                "%s of group \"%s\" cannot be placed: %s"
                    .formatted(
                        Words.count(unplaced.count(), "allocation"),
                        group,
                        String.join("; ", unplaced.reasons())))));
    for (String plugin : pluginsOf(group)) {
      evidence
          .missing()
          .apply(plugin)
          // The scheduler may have said as much.
          .filter(text -> unplaced.reasons().stream().noneMatch(it -> it.endsWith(text)))
          .map(text -> TaskReasons.sentence("It needs \"" + plugin + "\": " + text))
          .ifPresent(text -> reasons.add(Reason.ofJob(text)));
    }
    return reasons;
  }

  private Set<String> pluginsOf(String group) {
    Set<String> plugins = new TreeSet<>();
    latest
        .job()
        .group(group)
        .ifPresent(it -> it.tasks().forEach(task -> plugins.add(task.driver())));
    latest.neededHooks().getOrDefault(group, Map.of()).values().forEach(plugins::addAll);
    return plugins;
  }

  private List<Reason> ofAllocations(List<AllocationRecord> allocations) {
    List<Reason> reasons = new ArrayList<>();
    List<AllocationRecord> worstFirst =
        allocations.reversed().stream().sorted(Comparator.comparingInt(this::calm)).toList();
    int troubled = 0;
    for (AllocationRecord allocation : worstFirst) {
      List<Reason> found = new AllocationReasons(evidence, allocation).all();
      if (!found.isEmpty() && ++troubled <= MOST_ALLOCATIONS) {
        reasons.addAll(found);
      }
    }
    if (troubled > MOST_ALLOCATIONS) {
      reasons.add(
          Reason.ofJob(
              "Not shown: "
                  + Words.count(troubled - MOST_ALLOCATIONS, "more allocation")
                  + " with something to explain."));
    }
    return reasons;
  }

  private int calm(AllocationRecord allocation) {
    return switch (phaseOf(allocation)) {
      case FAILED, LOST, UNKNOWN -> 0;
      case PENDING -> 1;
      case RUNNING, COMPLETE -> 2;
    };
  }
}
