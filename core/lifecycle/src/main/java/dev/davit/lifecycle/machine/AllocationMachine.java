package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.api.job.Task;
import dev.davit.lifecycle.machine.AllocationState.Phase;
import dev.davit.store.Health;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An allocation's transition function. An instance is the scratch paper of one step. */
public final class AllocationMachine {
  /** A purged job is visible nowhere, so its poststop tasks cannot be left to run for ever. */
  static final Duration REMOVAL_GRACE = Duration.ofMinutes(5);

  private final Assignment assignment;
  private final Instant now;
  private final List<Task> specs;
  private final Map<String, TaskState> tasks;
  private final TaskOrder order;

  private Phase phase;
  private String bootId;
  private String stopReason;
  private @Nullable Instant wakeAt;
  private @Nullable Instant removeBy;
  private boolean hurried;
  private long updatesOwed;
  private HealthWatch health;

  private AllocationMachine(AllocationState state, Assignment assignment, Instant now) {
    Map<String, TaskState> states = new LinkedHashMap<>(state.tasks());
    this.assignment = assignment;
    this.now = now;
    this.specs = assignment.group().tasks();
    this.tasks = states;
    this.order = new TaskOrder(specs, name -> Objects.requireNonNull(states.get(name)));
    this.phase = state.phase();
    this.bootId = state.bootId();
    this.stopReason = state.stopReason();
    this.wakeAt = state.wakeAt();
    this.removeBy = state.removeBy();
    this.hurried = state.hurried();
    this.updatesOwed = state.updatesOwed();
    this.health = state.health();
  }

  /** Applies an input to one task, or to the whole if the scope is {@link Work#ALLOCATION}. */
  public static AllocationState next(
      AllocationState state, String scope, Input input, Assignment assignment, Instant now) {
    AllocationMachine step = new AllocationMachine(state, assignment, now);
    if (scope.equals(Work.ALLOCATION)) {
      step.on(input);
    } else {
      step.tell(assignment.task(scope), input);
    }
    step.settle();
    step.judge();
    return step.result();
  }

  private AllocationState result() {
    return new AllocationState(
        phase,
        bootId,
        stopReason,
        wakeAt,
        removeBy,
        hurried,
        updatesOwed,
        Collections.unmodifiableMap(tasks),
        health);
  }

  private void judge() {
    Health before = health.verdict();
    health = health.judged(assignment, result(), now);
    Health verdict = health.verdict();
    // A task that has failed says so itself.
    if (phase.compareTo(Phase.RUNNING) <= 0
        && verdict != null
        && !verdict.healthy()
        && !verdict.equals(before)
        && result().tasks().values().stream().noneMatch(task -> task.history().failed())) {
      String message =
          "Not healthy within the deadline of "
              + Events.readable(assignment.healthPolicy().healthyDeadline())
              + (health.troubles().isEmpty() ? "" : ". ")
              + String.join(" ", health.troubles().values());
      tellAll(new Input.Note(EventTypes.UNHEALTHY, message, Map.of("message", message)));
    }
  }

  private void on(Input input) {
    switch (input) {
      case Input.Done(Work work) -> done(work);
      case Input.Owed _ -> move(Phase.POSTRUN, Phase.OWING);
      case Input.SetupFailed _ -> {
        if (phase == Phase.PRERUN) {
          tellAll(input);
          phase = Phase.ENDING;
        }
      }
      case Input.Kill kill -> {
        if (kill.failsTask() && phase.compareTo(Phase.RUNNING) <= 0) {
          order.remaining().forEach(task -> tell(task, kill));
        }
        stop(kill.reason());
      }
      case Input.Remove _ -> {
        removeBy = removeBy == null ? now.plus(REMOVAL_GRACE) : removeBy;
        stop("The allocation is being removed");
      }
      case Input.Hurry _ -> hurry();
      case Input.Checked(String name, boolean passing) -> health = health.withCheck(name, passing);
      case Input.Troubled(String hook, String text) -> health = health.withTrouble(hook, text);
      case Input.Changed _ -> {
        updatesOwed++;
        tellAll(input);
      }
      case Input.Rebooted rebooted -> rebooted(rebooted);
      case Input.Note _, Input.Restart _ -> tellAll(input);
      case Input.Prepared _, Input.StartFailed _, Input.Launched _, Input.Adopted _ -> {}
      case Input.Vanished _, Input.Exited _, Input.LetGo _, Input.Release _, Input.TearDown _ -> {}
    }
  }

  private void done(Work work) {
    switch (work.kind()) {
      case PREPARE -> move(Phase.PRERUN, Phase.RUNNING);
      case UPDATE -> updatesOwed = updatesOwed == work.variant() ? 0 : updatesOwed;
      case PREKILL -> preKillDone();
      case SLEEP -> move(Phase.SHUTDOWN_DELAY, Phase.ENDING);
      case AWAIT_DEADLINE -> hurry();
      case TEAR_DOWN -> move(Phase.POSTRUN, Phase.DONE);
      case PAY_DEBTS -> move(Phase.OWING, Phase.DONE);
      case DESTROY -> move(Phase.DESTROYING, Phase.GONE);
      case LAUNCH, FIND, POSTSTART, WATCH, STOP, KILL_NOW, CLEAN_UP, AWAIT_HEALTH -> {}
    }
  }

  private void stop(String reason) {
    if (phase == Phase.PRERUN) {
      // Nothing is set up, so not even a poststop task can run.
      stopReason = reason;
      specs.forEach(this::kill);
      phase = Phase.ENDING;
    } else if (phase == Phase.RUNNING) {
      stopReason = reason;
      // What preKill undoes, such as a service's listing, must not last through poststop tasks.
      phase = allReached(TaskState.Phase.FINISHED) ? Phase.ENDING : Phase.PREKILL;
    }
  }

  private void hurry() {
    hurried = true;
    stop("The allocation is being stopped");
    move(Phase.SHUTDOWN_DELAY, Phase.ENDING);
    specs.forEach(this::kill);
  }

  private void preKillDone() {
    if (phase != Phase.PREKILL) {
      return;
    }
    Duration delay = assignment.group().shutdownDelay();
    List<Task> running = specs.stream().filter(task -> state(task).running()).toList();
    if (hurried || running.isEmpty() || !delay.isPositive()) {
      phase = Phase.ENDING;
      return;
    }
    String message = "Stopping the group in " + Events.readable(delay);
    running.forEach(
        task -> tell(task, new Input.Note(EventTypes.SHUTDOWN_DELAY, message, Map.of())));
    wakeAt = now.plus(delay);
    phase = Phase.SHUTDOWN_DELAY;
  }

  private void rebooted(Input.Rebooted rebooted) {
    health = health.resumed(tasks, now);
    if (bootId.equals(rebooted.bootId())) {
      return;
    }
    bootId = rebooted.bootId();
    tellAll(rebooted);
    move(Phase.RUNNING, Phase.PRERUN);
  }

  /** Draws the consequences of the tasks' states. */
  private void settle() {
    if (phase == Phase.RUNNING) {
      order.reasonToStop().ifPresentOrElse(this::stopBecause, this::releaseInTurn);
    }
    if (phase.compareTo(Phase.PREKILL) >= 0) {
      windDown();
    }
    if (allReached(TaskState.Phase.OWING)) {
      move(Phase.ENDING, Phase.POSTRUN);
    }
    if (removeBy != null && allReached(TaskState.Phase.DONE)) {
      move(Phase.DONE, Phase.DESTROYING);
    }
  }

  private void stopBecause(Input.Note reason) {
    order.remaining().forEach(task -> tell(task, reason));
    stop(reason.message());
  }

  private void releaseInTurn() {
    specs.stream().filter(order::mayStart).forEach(task -> tell(task, new Input.Release()));
  }

  private void windDown() {
    // Only running tasks wait for their turn; the others must not start in the meantime.
    order.remaining().stream().filter(task -> !state(task).running()).forEach(this::kill);
    if (phase == Phase.ENDING) {
      order.nextToKill().forEach(this::kill);
      if (order.remaining().isEmpty()) {
        tellAll(new Input.Release());
      }
    }
    tellAll(new Input.TearDown());
  }

  private boolean allReached(TaskState.Phase taskPhase) {
    return tasks.values().stream().allMatch(task -> task.reached(taskPhase));
  }

  private void kill(Task task) {
    tell(task, new Input.Kill(stopReason, false));
  }

  private void tellAll(Input input) {
    specs.forEach(task -> tell(task, input));
  }

  private void tell(Task task, Input input) {
    tasks.put(task.name(), TaskMachine.next(state(task), input, assignment, task, now));
    if (input instanceof Input.Adopted || !state(task).running()) {
      health = health.havingSeen(task.name());
    }
  }

  private TaskState state(Task task) {
    return Objects.requireNonNull(tasks.get(task.name()));
  }

  private void move(Phase from, Phase to) {
    phase = phase == from ? to : phase;
  }
}
