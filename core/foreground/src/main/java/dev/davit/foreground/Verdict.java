package dev.davit.foreground;

import dev.davit.api.EventTypes;
import dev.davit.api.job.Job;
import dev.davit.config.Foreground.Ending;
import dev.davit.config.Foreground.Outcome;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import dev.davit.store.Unplaced;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads from the records how a job has fared. */
final class Verdict {
  /** Events that follow from a failure, rather than tell its cause. */
  private static final Set<String> CONSEQUENCES =
      Set.of(EventTypes.NOT_RESTARTING, EventTypes.RESTARTING, EventTypes.KILLED);

  private Verdict() {}

  /** Present if some of the job waits for room that will never come. */
  static Optional<Outcome> unplaceable(Job job, State state) {
    JobKey key = JobKey.of(job);
    boolean roomWillCome =
        job.runsToCompletion()
            && state
                .job(key)
                .filter(it -> it.value().status() == JobRecord.Status.RUNNING)
                .isPresent();
    List<String> reasons = new ArrayList<>();
    state
        .unplaced(key)
        .forEach(
            (group, unplaced) -> {
              if (!roomWillCome || unplaced.nodesExhausted() == 0) {
                reasons.add(describe(group, unplaced));
              }
            });
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(outcome(Ending.UNPLACED, job, "cannot be placed", reasons));
  }

  static String describe(String group, Unplaced unplaced) {
    return "group \"" + group + "\": " + String.join("; ", unplaced.reasons());
  }

  /** For a job that has ended by itself. A failure that was replaced does not count. */
  static Outcome of(Job job, State state) {
    List<String> reasons = new ArrayList<>();
    for (Stored<AllocationRecord> stored : state.allocationsOf(JobKey.of(job))) {
      AllocationRecord allocation = stored.value();
      state
          .get(Table.STATUSES, allocation.id())
          .map(Stored::value)
          .filter(status -> status.phase() == AllocationStatus.Phase.FAILED)
          .filter(_ -> allocation.lineage().nextId().isEmpty())
          .ifPresent(status -> reasons.addAll(failures(job, allocation, status)));
    }
    return reasons.isEmpty()
        ? new Outcome(Ending.COMPLETE, "")
        : outcome(Ending.FAILED, job, "failed", reasons);
  }

  private static List<String> failures(
      Job job, AllocationRecord allocation, AllocationStatus status) {
    List<String> failures =
        status.tasks().entrySet().stream()
            .filter(task -> task.getValue().failed())
            .map(
                task ->
                    "task %s: %s"
                        .formatted(
                            Labels.task(job, allocation, task.getKey()), cause(task.getValue())))
            .toList();
    return failures.isEmpty() ? List.of(allocation.name() + ": " + status.description()) : failures;
  }

  private static String cause(TaskStatus task) {
    List<TaskEvent> events = task.events();
    int fatal = events.size() - 1;
    while (fatal > 0 && !events.get(fatal).failsTask()) {
      fatal--;
    }
    return events.subList(0, fatal + 1).reversed().stream()
        .filter(event -> !CONSEQUENCES.contains(event.type()))
        .findFirst()
        .map(Labels::event)
        .orElse("it failed");
  }

  private static Outcome outcome(Ending ending, Job job, String what, List<String> reasons) {
    String separator = reasons.size() == 1 ? " " : "\n  ";
    return new Outcome(
        ending,
        "job \"" + job.id() + "\" " + what + ":" + separator + String.join(separator, reasons));
  }
}
