package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Exit;
import dev.davit.api.job.RestartPolicy;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.machine.TaskState.Outcome;
import dev.davit.lifecycle.machine.TaskState.Phase;
import dev.davit.lifecycle.machine.TaskState.Request;
import dev.davit.lifecycle.machine.TaskState.Run;
import dev.davit.store.TaskEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A task's transition function. An instance is the scratch paper of one step. */
final class TaskMachine {
  private final Assignment assignment;
  private final Task task;
  private final Instant now;
  private final Events events;

  private Phase phase;
  private Request request;
  private @Nullable Run run;
  private @Nullable Instant wakeAt;
  private long updatesOwed;
  private RestartWindow window;
  private History history;

  private TaskMachine(TaskState state, Assignment assignment, Task task, Instant now) {
    this.assignment = assignment;
    this.task = task;
    this.now = now;
    this.events = new Events(now);
    this.phase = state.phase();
    this.request = state.request();
    this.run = state.run();
    this.wakeAt = state.wakeAt();
    this.updatesOwed = state.updatesOwed();
    this.window = state.window();
    this.history = state.history();
  }

  static TaskState next(
      TaskState state, Input input, Assignment assignment, Task task, Instant now) {
    TaskMachine step = new TaskMachine(state, assignment, task, now);
    step.on(input);
    return new TaskState(
        step.phase,
        step.request,
        step.run,
        step.wakeAt,
        step.updatesOwed,
        step.window,
        step.history);
  }

  private void on(Input input) {
    switch (input) {
      case Input.Release _ -> move(Phase.HELD, Phase.PRESTART);
      case Input.Prepared(String attemptId, Saved handle) -> prepared(attemptId, handle);
      case Input.StartFailed(Failure failure) -> startFailed(failure);
      case Input.Launched(Saved handle) -> launched(handle);
      case Input.Adopted(Saved handle) -> adopted(handle);
      case Input.Vanished _ -> vanished();
      case Input.Exited(Exit exit) ->
          exited(exit, exit.isSuccess() ? Outcome.SUCCEEDED : Outcome.FAILED);
      case Input.LetGo _ -> letGo();
      case Input.Done(Work work) -> done(work);
      case Input.Owed _ -> move(Phase.TEARDOWN, Phase.OWING);
      case Input.Kill kill -> kill(kill);
      case Input.Restart restart -> restart(restart);
      case Input.Note note -> record(events.note(note));
      case Input.Changed _ -> updatesOwed++;
      case Input.Rebooted _ -> rebooted();
      case Input.SetupFailed(String message) -> setupFailed(message);
      case Input.TearDown _ -> move(Phase.FINISHED, Phase.TEARDOWN);
      case Input.Remove _, Input.Hurry _, Input.Checked _, Input.Troubled _ -> {}
    }
  }

  private void done(Work work) {
    switch (work.kind()) {
      case POSTSTART -> move(Phase.POSTSTART, Phase.RUNNING);
      case UPDATE -> updatesOwed = updatesOwed == work.variant() ? 0 : updatesOwed;
      case PREKILL -> preKillDone();
      case CLEAN_UP -> cleanedUp();
      case SLEEP -> move(Phase.BACKOFF, Phase.HELD);
      case TEAR_DOWN -> move(Phase.TEARDOWN, Phase.DONE);
      case PAY_DEBTS -> move(Phase.OWING, Phase.DONE);
      case PREPARE, LAUNCH, FIND, WATCH, STOP, KILL_NOW, AWAIT_DEADLINE, AWAIT_HEALTH, DESTROY -> {}
    }
  }

  private void prepared(String attemptId, Saved handle) {
    if (move(Phase.PRESTART, Phase.LAUNCHING)) {
      run = new Run(attemptId, handle, false, false, null, null);
    }
  }

  private void startFailed(Failure failure) {
    Outcome outcome =
        failure.severity() == Failure.Severity.RECOVERABLE ? Outcome.FAILED : Outcome.CANNOT_START;
    if (phase == Phase.PRESTART && failure.severity() == Failure.Severity.KILLS_TASK) {
      kill(new Input.Kill(failure.message(), true));
    } else if (phase == Phase.PRESTART) {
      record(events.startFailure(failure));
      decide(outcome);
    } else if (phase == Phase.LAUNCHING) {
      record(events.startFailure(failure));
      request = request == Request.KILL ? request : Request.NONE;
      end(outcome, null);
    }
  }

  private void launched(Saved handle) {
    if (move(Phase.LAUNCHING, request == Request.NONE ? Phase.POSTSTART : Phase.PREKILL)) {
      run = run().found(handle);
      history = history.startedAt(now);
      record(events.of(EventTypes.STARTED, "Started by the " + task.driver() + " driver"));
    }
  }

  private void adopted(Saved handle) {
    if (watched()) {
      run = run().found(handle);
    }
  }

  private void vanished() {
    if (phase == Phase.LAUNCHING) {
      end(Outcome.NEVER_RAN, null);
    } else if (watched() && run().rebooted()) {
      exited(Exit.lost("the machine rebooted"), Outcome.LOST_TO_REBOOT);
    } else {
      exited(Exit.lost("the task is gone and left no exit status"), Outcome.FAILED);
    }
  }

  private void exited(Exit exit, Outcome outcome) {
    if (!watched()) {
      return;
    }
    record(events.terminated(exit));
    if (request == Request.KILL) {
      record(events.of(EventTypes.KILLED, "The task has stopped"));
    }
    end(outcome, exit);
  }

  private void letGo() {
    if (phase == Phase.STOPPING) {
      record(events.of(EventTypes.DETACHED, "The remote task is left to another allocation"));
      end(Outcome.HANDED_OVER, null);
    }
  }

  private void end(Outcome outcome, @Nullable Exit exit) {
    run = run().ended(outcome, exit);
    phase = Phase.CLEANUP;
  }

  private void cleanedUp() {
    if (phase == Phase.CLEANUP) {
      Outcome outcome = Objects.requireNonNull(run().outcome());
      run = null;
      decide(outcome);
    }
  }

  private void decide(Outcome outcome) {
    Request asked = request;
    if (asked == Request.KILL) {
      finish();
      return;
    }
    request = Request.NONE;
    if (outcome == Outcome.NEVER_RAN || outcome == Outcome.HANDED_OVER) {
      phase = Phase.HELD;
    } else if (asked == Request.RESTART) {
      startAgain("a restart was requested", Duration.ZERO);
    } else if (outcome == Outcome.LOST_TO_REBOOT) {
      startAgain("the machine rebooted", Duration.ZERO);
    } else if (outcome == Outcome.CANNOT_START) {
      giveUp("Trying again would not help");
    } else if (outcome == Outcome.SUCCEEDED && asked == Request.NONE && meantToEnd()) {
      finish();
    } else {
      applyPolicy(task.restart());
    }
  }

  private boolean meantToEnd() {
    return task.lifecycle().isEmpty()
        ? assignment.job().runsToCompletion()
        : !task.isSidecar() || task.lifecycle().equals(Task.POSTSTOP);
  }

  private void applyPolicy(RestartPolicy policy) {
    window = window.afterFailure(policy, now);
    String allowance = policy.attempts() + " in " + Events.readable(policy.interval());
    if (!window.exceeds(policy)) {
      startAgain("attempt " + window.failures() + " of " + allowance, window.delay(policy, now));
    } else if (!policy.failsWhenExhausted()) {
      startAgain("its attempts are used up (" + allowance + ")", window.delay(policy, now));
    } else if (policy.attempts() == 0) {
      giveUp("The restart policy allows no restart");
    } else {
      giveUp("Its restart attempts are used up (" + allowance + ")");
    }
  }

  private void startAgain(String reason, Duration delay) {
    record(events.restarting(reason, delay));
    wakeAt = now.plus(delay);
    phase = Phase.BACKOFF;
  }

  private void giveUp(String reason) {
    record(events.notRestarting(reason));
    finish();
  }

  private void finish() {
    history = history.finishedAt(now);
    phase = Phase.FINISHED;
  }

  private void kill(Input.Kill kill) {
    if (request == Request.KILL || finished()) {
      return;
    }
    request = Request.KILL;
    record(events.killing(kill, assignment.killTimeout(task)));
    phase =
        switch (phase) {
          case HELD, PRESTART, POSTSTART, RUNNING, BACKOFF -> Phase.PREKILL;
          // These are on their way, and look at the request when they arrive.
          case LAUNCHING, PREKILL, STOPPING, CLEANUP, FINISHED, TEARDOWN, OWING, DONE -> phase;
        };
  }

  private void restart(Input.Restart restart) {
    boolean up = phase == Phase.POSTSTART || phase == Phase.RUNNING;
    if (request == Request.NONE && (up || phase == Phase.LAUNCHING)) {
      request = restart.asFailure() ? Request.RESTART_AS_FAILURE : Request.RESTART;
      record(events.restartSignaled(restart.reason()));
      phase = up ? Phase.PREKILL : phase;
    }
  }

  private void preKillDone() {
    if (phase != Phase.PREKILL) {
      return;
    }
    if (run == null) {
      finish();
      return;
    }
    // When the whole allocation stops, it has already waited for the group's delay.
    Duration group = request == Request.KILL ? Duration.ZERO : assignment.group().shutdownDelay();
    Duration delay = task.shutdownDelay().plus(group);
    if (delay.isPositive()) {
      record(events.of(EventTypes.SHUTDOWN_DELAY, "Signalling in " + Events.readable(delay)));
    }
    wakeAt = now.plus(delay);
    phase = Phase.STOPPING;
  }

  private void setupFailed(String message) {
    if (finished()) {
      return;
    }
    record(events.setupFailure(message));
    if (run == null) {
      finish();
    } else {
      kill(new Input.Kill("The allocation could not be set up", true));
    }
  }

  private void rebooted() {
    run = run == null ? null : run.afterReboot();
    move(Phase.PRESTART, Phase.HELD);
    move(Phase.POSTSTART, Phase.RUNNING);
  }

  private boolean move(Phase from, Phase to) {
    boolean fits = phase == from;
    phase = fits ? to : phase;
    return fits;
  }

  private boolean watched() {
    return phase == Phase.RUNNING || phase == Phase.STOPPING;
  }

  private boolean finished() {
    return phase.compareTo(Phase.FINISHED) >= 0;
  }

  private Run run() {
    return Objects.requireNonNull(run);
  }

  private void record(TaskEvent event) {
    history = history.with(event);
  }
}
