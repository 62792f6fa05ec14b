package dev.davit.why;

import dev.davit.api.EventTypes;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Table;
import dev.davit.store.TaskStatus;
import dev.davit.why.Explanation.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an allocation waits for, or why it ended. */
record AllocationReasons(Evidence evidence, AllocationRecord allocation) {
  Explanation explain() {
    Subject subject = new Subject.OfAllocation(allocation);
    AllocationStatus.Phase phase = evidence.state().phaseOf(allocation.id());
    String summary =
        "Allocation %s (%s) %s."
            .formatted(
                Words.shortId(allocation.id()),
                allocation.name(),
                phase == AllocationStatus.Phase.FAILED ? "has failed" : "is " + Words.lower(phase));
    return new Explanation(subject, Words.lower(phase), summary, all());
  }

  List<Reason> all() {
    List<Reason> reasons = new ArrayList<>();
    if (allocation.desired() == AllocationRecord.Desired.STOP) {
      reasons.add(own("It was told to stop: " + allocation.desiredReason()));
    }
    NodeReasons.of(evidence, allocation).ifPresent(text -> reasons.add(own(text)));
    // What an absent node last said may no longer hold.
    if (allocation.absence() == null) {
      evidence
          .status(allocation.id())
          .map(this::ofTasks)
          .ifPresentOrElse(reasons::addAll, () -> reasons.add(unreported()));
    }
    boolean ended = evidence.state().phaseOf(allocation.id()).isTerminal();
    if (ended) {
      missedDeadline().ifPresent(reasons::add);
    } else {
      evidence.status(allocation.id()).stream()
          .flatMap(status -> status.troubles().stream())
          .filter(trouble -> reasons.stream().noneMatch(said -> said.message().endsWith(trouble)))
          .forEach(trouble -> reasons.add(own(trouble)));
      if (evidence.state().healthOf(allocation).filter(health -> !health.healthy()).isPresent()) {
        String judge = allocation.rollout().deploymentId().isEmpty() ? "A drain" : "Its deployment";
        reasons.add(own(judge + " counts it as unhealthy"));
      }
    }
    succession().ifPresent(text -> reasons.add(own(text)));
    if (!ended) {
      predecessorsFailure().ifPresent(reasons::add);
    }
    return reasons;
  }

  /** What was wrong when its time to become healthy ran out. */
  Optional<Reason> missedDeadline() {
    return evidence.status(allocation.id()).stream()
        .flatMap(status -> status.tasks().values().stream())
        .flatMap(task -> task.events().stream())
        .filter(event -> event.type().equals(EventTypes.UNHEALTHY))
        .findFirst()
        .map(event -> own(event.message()));
  }

  private Reason unreported() {
    return own(
        "It was placed %s ago, and node %s has yet to report on it"
            .formatted(
                evidence.since(allocation.created()), evidence.nodeName(allocation.nodeId())));
  }

  private List<Reason> ofTasks(AllocationStatus status) {
    List<Reason> reasons = new ArrayList<>();
    activities("").forEach(activity -> reasons.add(own("It " + blockedBy(activity, "hook"))));
    if (reasons.isEmpty()
        && evidence.state().teardownOf(allocation) == AllocationStatus.Teardown.OWED) {
      String node = evidence.nodeName(allocation.nodeId());
      reasons.add(own("A hook has failed to undo its work, and node " + node + " keeps trying"));
    }
    boolean blockedAsAWhole = !reasons.isEmpty();
    status
        .tasks()
        .forEach(
            (name, taskStatus) -> {
              TaskReasons task = new TaskReasons(evidence, allocation.id(), name, taskStatus);
              List<Reason> found = new ArrayList<>(task.missingPlugins());
              activities(name)
                  .forEach(
                      call -> found.add(task.reason(blockedBy(call, kindOf(call)), List.of())));
              task.hooksWait().ifPresent(found::add);
              task.trouble().ifPresent(found::add);
              if (found.isEmpty()
                  && !blockedAsAWhole
                  && taskStatus.phase() == TaskStatus.Phase.PENDING) {
                turnOf(name, status).ifPresent(text -> found.add(task.reason(text, List.of())));
              }
              reasons.addAll(found);
            });
    return reasons;
  }

  private Stream<LocalAllocation.Activity> activities(String task) {
    return evidence.node().allocation(allocation.id()).stream()
        .flatMap(local -> local.activities().stream())
        .filter(activity -> activity.task().equals(task))
        .sorted(Comparator.comparing(LocalAllocation.Activity::began));
  }

  private String kindOf(LocalAllocation.Activity call) {
    return tasks().anyMatch(task -> task.driver().equals(call.plugin())) ? "driver" : "hook";
  }

  private String blockedBy(LocalAllocation.Activity call, String kind) {
    if (call.hasFailed()) {
      return "has waited %s for %s of the %s \"%s\", which failed and is being retried: %s"
          .formatted(evidence.since(call.began()), call.phase(), kind, call.plugin(), call.error());
    }
    return "has waited %s for %s of the %s \"%s\" (bundle %s)"
        .formatted(evidence.since(call.began()), call.phase(), kind, call.plugin(), call.bundle());
  }

  /** What a task that has nothing wrong with it waits for. */
  private Optional<String> turnOf(String name, AllocationStatus status) {
    String lifecycle =
        tasks()
            .filter(task -> task.name().equals(name))
            .map(Task::lifecycle)
            .findFirst()
            .orElse("");
    if (lifecycle.equals(Task.POSTSTOP) && status.phase() == AllocationStatus.Phase.RUNNING) {
      return Optional.empty(); // It is meant to wait for as long as the others run.
    }
    List<String> ahead =
        tasks()
            .filter(other -> holdsUp(lifecycle, other, status.tasks().get(other.name())))
            .map(other -> "\"" + other.name() + "\"")
            .toList();
    if (ahead.isEmpty()) {
      return lifecycle.equals(Task.POSTSTOP)
          ? Optional.empty()
          : Optional.of("has not started yet");
    }
    String kind = lifecycle.isEmpty() ? "prestart" : "main";
    return Optional.of(
        "waits for the "
            + kind
            + (ahead.size() == 1 ? " task " : " tasks ")
            + String.join(", ", ahead));
  }

  private static boolean holdsUp(String lifecycle, Task other, @Nullable TaskStatus status) {
    if (status == null) {
      return false;
    }
    return switch (lifecycle) {
      case "" ->
          other.lifecycle().equals(Task.PRESTART)
              && status.phase()
                  != (other.isSidecar() ? TaskStatus.Phase.RUNNING : TaskStatus.Phase.DEAD);
      case Task.POSTSTART -> other.lifecycle().isEmpty() && status.started() == null;
      default -> false;
    };
  }

  private Stream<Task> tasks() {
    return evidence
        .state()
        .get(Table.JOB_VERSIONS, allocation.jobVersionKey())
        .flatMap(version -> version.value().job().group(allocation.group()))
        .stream()
        .flatMap(group -> group.tasks().stream());
  }

  private Optional<String> succession() {
    AllocationRecord.Lineage lineage = allocation.lineage();
    if (!lineage.nextId().isEmpty()) {
      return Optional.of("It was replaced by " + Words.shortId(lineage.nextId()));
    }
    Instant due = lineage.rescheduleAt();
    if (due != null && allocation.absence() != null) {
      return Optional.of(
          "It is replaced in %s, when stop_on_client_after will have ended it"
              .formatted(evidence.until(due)));
    }
    if (due != null) {
      return Optional.of(
          due.isAfter(evidence.now())
              ? "Its reschedule policy replaces it in " + evidence.until(due)
              : "Its replacement is due");
    }
    return evidence.state().phaseOf(allocation.id()) == AllocationStatus.Phase.FAILED
        ? Optional.of("No replacement is planned")
        : Optional.empty();
  }

  /** Without it, a job that keeps failing would look well between two failures. */
  private Optional<Reason> predecessorsFailure() {
    String previous = allocation.lineage().previousId();
    return evidence.status(previous).stream()
        .flatMap(status -> status.tasks().entrySet().stream())
        .filter(task -> task.getValue().failed())
        .flatMap(
            task ->
                new TaskReasons(evidence, previous, task.getKey(), task.getValue())
                    .trouble().stream())
        .findFirst()
        .map(
            failure ->
                new Reason(
                    allocation.id(),
                    failure.task(),
                    "It replaces " + Words.shortId(previous) + ". There: " + failure.message(),
                    failure.stderr()));
  }

  private Reason own(String message) {
    return new Reason(allocation.id(), "", TaskReasons.sentence(message), List.of());
  }
}
