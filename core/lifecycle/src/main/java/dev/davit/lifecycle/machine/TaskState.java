package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Exit;
import dev.davit.store.TaskStatus;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a task stands.
 *
 * @param run the start attempt, from before the driver hears of it until it has been destroyed
 * @param wakeAt the end of the restart delay or of the shutdown delay
 * @param updatesOwed in-place changes that the update hooks have not heard of
 */
public record TaskState(
    Phase phase,
    Request request,
    @Nullable Run run,
    @Nullable Instant wakeAt,
    long updatesOwed,
    RestartWindow window,
    History history) {

  /** In the order of a task's life. */
  public enum Phase {
    /** Waits for its turn among the allocation's tasks. */
    HELD,
    PRESTART,
    LAUNCHING,
    POSTSTART,
    RUNNING,
    PREKILL,
    STOPPING,
    /** The attempt is over; exited hooks run and the driver destroys it. */
    CLEANUP,
    BACKOFF,
    FINISHED,
    TEARDOWN,
    OWING,
    DONE
  }

  /** What has been asked of the present attempt. */
  public enum Request {
    NONE,
    RESTART,
    RESTART_AS_FAILURE,
    KILL
  }

  /** How an attempt ended, as far as restarting goes. */
  public enum Outcome {
    SUCCEEDED,
    FAILED,
    CANNOT_START,
    NEVER_RAN,
    LOST_TO_REBOOT,
    HANDED_OVER
  }

  /**
   * One start attempt.
   *
   * @param rebooted the machine has rebooted, and no driver has seen the task since
   */
  public record Run(
      String attemptId,
      Saved handle,
      boolean started,
      boolean rebooted,
      @Nullable Outcome outcome,
      @Nullable Exit exit) {
    Run found(Saved newHandle) {
      return new Run(attemptId, newHandle, true, false, null, null);
    }

    Run afterReboot() {
      return new Run(attemptId, handle, started, true, outcome, exit);
    }

    Run ended(Outcome how, @Nullable Exit status) {
      return new Run(attemptId, handle, started, rebooted, how, status);
    }
  }

  static TaskState received(Instant now) {
    History history =
        History.EMPTY.with(new Events(now).of(EventTypes.RECEIVED, "Assigned to this node"));
    return new TaskState(
        Phase.HELD, Request.NONE, null, null, 0, new RestartWindow(now, 0), history);
  }

  /** Whether the driver has started it, and it has not been seen to end. */
  public boolean running() {
    return run != null && run.started() && run.outcome() == null;
  }

  /** Whether it will never start again. */
  public boolean finished() {
    return reached(Phase.FINISHED);
  }

  public boolean reached(Phase other) {
    return phase.compareTo(other) >= 0;
  }

  public TaskStatus status(List<TaskStatus.Timing> timings) {
    // Until its restart is decided, a task that has exited does not look pending.
    boolean up = run != null && run.started();
    TaskStatus.Phase alive = up ? TaskStatus.Phase.RUNNING : TaskStatus.Phase.PENDING;
    return new TaskStatus(
        finished() ? TaskStatus.Phase.DEAD : alive,
        history.failed(),
        history.restarts(),
        history.started(),
        history.lastRestart(),
        history.finished(),
        history.events(),
        history.eventCount(),
        timings);
  }

  List<Work> work(String name, boolean hurried) {
    Function<Work.Kind, Work> work = kind -> new Work(name, kind, 0);
    Work watch = work.apply(Work.Kind.WATCH);
    return switch (phase) {
      case HELD, FINISHED, DONE -> List.of();
      case PRESTART -> List.of(work.apply(Work.Kind.PREPARE));
      case LAUNCHING ->
          List.of(work.apply(request == Request.KILL ? Work.Kind.FIND : Work.Kind.LAUNCH));
      case POSTSTART -> List.of(work.apply(Work.Kind.POSTSTART));
      case RUNNING ->
          updatesOwed == 0
              ? List.of(watch)
              : List.of(watch, new Work(name, Work.Kind.UPDATE, updatesOwed));
      case PREKILL -> List.of(work.apply(Work.Kind.PREKILL));
      case STOPPING -> List.of(watch, work.apply(hurried ? Work.Kind.KILL_NOW : Work.Kind.STOP));
      case CLEANUP -> List.of(work.apply(Work.Kind.CLEAN_UP));
      case BACKOFF -> List.of(work.apply(Work.Kind.SLEEP));
      case TEARDOWN -> List.of(work.apply(Work.Kind.TEAR_DOWN));
      case OWING -> List.of(work.apply(Work.Kind.PAY_DEBTS));
    };
  }
}
