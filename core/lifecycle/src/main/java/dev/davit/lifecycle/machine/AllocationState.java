package dev.davit.lifecycle.machine;

import dev.davit.store.AllocationStatus;
import dev.davit.store.TaskStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where an allocation stands, with its tasks.
 *
 * @param bootId the boot in which it was set up
 * @param stopReason why its tasks are being stopped; empty until then
 * @param wakeAt the end of the group's shutdown delay
 * @param removeBy set once it is to leave the node: when it stops waiting for poststop tasks
 */
public record AllocationState(
    Phase phase,
    String bootId,
    String stopReason,
    @Nullable Instant wakeAt,
    @Nullable Instant removeBy,
    boolean hurried,
    long updatesOwed,
    Map<String, TaskState> tasks,
    HealthWatch health) {

  private static final Set<Work.Kind> ON_COURSE =
      Set.of(Work.Kind.PREPARE, Work.Kind.POSTSTART, Work.Kind.WATCH, Work.Kind.AWAIT_HEALTH);

  /** In the order of an allocation's life. */
  public enum Phase {
    PRERUN,
    RUNNING,
    PREKILL,
    SHUTDOWN_DELAY,
    /** Its tasks are killed in order; then the poststop tasks run. */
    ENDING,
    POSTRUN,
    OWING,
    DONE,
    DESTROYING,
    GONE
  }

  public static AllocationState received(Assignment assignment, String bootId, Instant now) {
    Map<String, TaskState> tasks = new LinkedHashMap<>();
    assignment.group().tasks().forEach(task -> tasks.put(task.name(), TaskState.received(now)));
    return new AllocationState(
        Phase.PRERUN, bootId, "", null, null, false, 0, tasks, HealthWatch.of(assignment, now));
  }

  public TaskState task(String name) {
    return Objects.requireNonNull(tasks.get(name), name);
  }

  public boolean reached(Phase other) {
    return phase.compareTo(other) >= 0;
  }

  /** All that should be going on in this state. */
  public Set<Work> work() {
    Set<Work> work = new LinkedHashSet<>();
    Consumer<Work.Kind> own = kind -> work.add(new Work(Work.ALLOCATION, kind, 0));
    switch (phase) {
      case PRERUN -> own.accept(Work.Kind.PREPARE);
      case RUNNING -> {
        if (updatesOwed > 0) {
          work.add(new Work(Work.ALLOCATION, Work.Kind.UPDATE, updatesOwed));
        }
      }
      case PREKILL -> own.accept(Work.Kind.PREKILL);
      case SHUTDOWN_DELAY -> own.accept(Work.Kind.SLEEP);
      case ENDING -> {
        if (removeBy != null && !hurried) {
          own.accept(Work.Kind.AWAIT_DEADLINE);
        }
      }
      case POSTRUN -> own.accept(Work.Kind.TEAR_DOWN);
      case OWING -> own.accept(Work.Kind.PAY_DEBTS);
      case DESTROYING -> own.accept(Work.Kind.DESTROY);
      case DONE, GONE -> {}
    }
    Instant time = health.wakeAt();
    if (time != null) {
      work.add(new Work(Work.ALLOCATION, Work.Kind.AWAIT_HEALTH, time.toEpochMilli()));
    }
    tasks.forEach((name, task) -> work.addAll(task.work(name, hurried)));
    return work;
  }

  public AllocationStatus.Teardown teardown() {
    if (!status().isTerminal() || reached(Phase.DONE)) {
      return AllocationStatus.Teardown.NONE;
    }
    return phase == Phase.OWING
        ? AllocationStatus.Teardown.OWED
        : AllocationStatus.Teardown.UNDER_WAY;
  }

  /**
   * Whether its tasks only prepare or run, or all is over. Such a state need not be written at
   * once: no work waits for that, and the state before it leads here again after a crash.
   */
  public boolean isOnCourse() {
    return (phase == Phase.RUNNING || phase == Phase.DONE)
        && work().stream().map(Work::kind).allMatch(ON_COURSE::contains);
  }

  public AllocationStatus.Phase status() {
    Collection<TaskState> all = tasks.values();
    if (all.stream().allMatch(TaskState::finished)) {
      return all.stream().anyMatch(task -> task.history().failed())
          ? AllocationStatus.Phase.FAILED
          : AllocationStatus.Phase.COMPLETE;
    }
    return all.stream().anyMatch(task -> task.status(List.of()).phase() == TaskStatus.Phase.RUNNING)
        ? AllocationStatus.Phase.RUNNING
        : AllocationStatus.Phase.PENDING;
  }
}
