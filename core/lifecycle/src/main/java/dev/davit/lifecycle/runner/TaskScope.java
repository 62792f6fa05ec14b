package dev.davit.lifecycle.runner;

import dev.davit.api.EventTypes;
import dev.davit.api.Plugin;
import dev.davit.api.Signal;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Hook;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.journal.Ledger;
import dev.davit.lifecycle.machine.AllocationState;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.lifecycle.machine.History;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.machine.TaskState;
import dev.davit.lifecycle.machine.Work;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.store.TaskEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The work that a task's phases ask for. */
final class TaskScope extends Scope<TaskHook> {
  private static final Logger LOG = LoggerFactory.getLogger(TaskScope.class);

  private final DriverBinding driver;

  /** Ends the wait for a missing hook, which must not keep a killed task alive. */
  private final CompletableFuture<Boolean> killed = new CompletableFuture<>();

  TaskScope(AllocationRunner runner, Task task, Ledger ledger) {
    super(runner, task.name(), Plugins.Kind.TASK_HOOK, ledger);
    this.driver = new DriverBinding(this, task.driver());
  }

  @Override
  boolean isServedBy(Plugin factory) {
    return ((TaskHookFactory) factory).appliesTo(runner().assignment(), task());
  }

  @Override
  boolean mayConcern(PluginDescriptor hook) {
    Assignment assignment = runner().assignment();
    return hook.mayConcern(assignment.job(), assignment.group(), task());
  }

  @Override
  TaskHook createHook(Plugin factory, HookInstance<TaskHook> instance) {
    return ((TaskHookFactory) factory).create(new TaskScopeContext(this, instance));
  }

  @Override
  Stream<String> liveTasks() {
    return state().finished() ? Stream.empty() : Stream.of(name());
  }

  @Override
  Optional<PluginHost.User> userOf(String plugin) {
    return plugin.equals(driver.name()) ? Optional.of(driver) : super.userOf(plugin);
  }

  Task task() {
    return runner().assignment().task(name());
  }

  @Override
  int restarts() {
    return state().history().restarts();
  }

  TaskState state() {
    return runner().state().task(name());
  }

  DriverBinding driver() {
    return driver;
  }

  Directory directory() {
    return runner().directory().resolve(name());
  }

  @Override
  TaskEnvironment environment() {
    Map<String, String> fromHooks = new LinkedHashMap<>();
    ledger().hooks().values().forEach(hook -> fromHooks.putAll(hook.given().variables()));
    boolean onHost = !driver.capabilities().contains(Capability.IMAGE);
    Map<String, String> base = new HashMap<>(onHost ? around().hostEnvironment() : Map.of());
    base.putAll(StandardVariables.of(runner().assignment(), task(), network(), around().node()));
    return TaskEnvironment.of(base, task().env(), fromHooks, around().nodeValues());
  }

  void observe(AllocationState now) {
    if (now.task(name()).request() == TaskState.Request.KILL) {
      killed.complete(true);
    }
  }

  /** Counts and logs what has happened to it. */
  void changed(History before, History after) {
    if (before.equals(after)) {
      return;
    }
    around().tally().count(before, after);
    List<TaskEvent> events = after.events();
    long fresh = Math.min(after.eventCount() - before.eventCount(), events.size());
    try (var _ = logFields().use()) {
      for (TaskEvent event : events.subList(events.size() - (int) fresh, events.size())) {
        boolean notable = event.failsTask() || event.type().equals(EventTypes.RESTARTING);
        LOG.atLevel(notable ? Level.INFO : Level.DEBUG)
            .log(
                "Task {} of allocation {}: {}: {}",
                name(),
                runner().id(),
                event.type(),
                event.message());
      }
    }
  }

  Optional<Input> perform(Work work, TaskState state) throws InterruptedException {
    Optional<Input> done = Optional.of(new Input.Done(work));
    switch (work.kind()) {
      case PREPARE -> done = Optional.of(prestart());
      case LAUNCH -> done = Optional.of(driver.launch(runOf(state)));
      case FIND -> done = Optional.of(driver.learnFate(runOf(state)));
      case POSTSTART -> poststart(state);
      case WATCH -> done = Optional.of(driver.watch(runOf(state)));
      case UPDATE -> hooks().update(() -> killed);
      case PREKILL -> preKill(state);
      case STOP -> {
        sleepUntil(state.wakeAt());
        done = driver.stop(runOf(state), runner().assignment().killTimeout(task()));
      }
      case KILL_NOW -> done = driver.killNow(runOf(state));
      case CLEAN_UP -> cleanUp(runOf(state));
      case SLEEP -> sleepUntil(state.wakeAt());
      case TEAR_DOWN -> {
        if (!hooks().end("stop", TaskHook::stop)) {
          done = Optional.of(new Input.Owed());
        }
      }
      case PAY_DEBTS -> hooks().endAtLast("stop", TaskHook::stop);
      case AWAIT_DEADLINE, AWAIT_HEALTH, DESTROY ->
          throw new IllegalArgumentException("not for tasks: " + work);
    }
    return done;
  }

  private static TaskState.Run runOf(TaskState state) {
    return Objects.requireNonNull(state.run());
  }

  private Input prestart() throws InterruptedException {
    try {
      driver.awaitAvailable();
      hooks().prepare("prestart", hook -> checked(hook.prestart()));
      return driver.newAttempt();
    } catch (PluginFailure failure) {
      return new Input.StartFailed(failure.toFailure(EventTypes.HOOK_FAILED));
    }
  }

  /** Reads it once, so that a malformed one fails its hook rather than the core. */
  private static Contribution checked(Contribution given) {
    Contribution.Builder copy = Contribution.builder();
    given.variables().forEach(copy::variable);
    given.mounts().forEach(copy::mount);
    given.devices().forEach(copy::device);
    if (given.isDoneForGood()) {
      copy.doneForGood();
    } else if (given.isDoneUntilReboot()) {
      copy.doneUntilReboot();
    }
    return copy.build();
  }

  private void poststart(TaskState state) throws InterruptedException {
    if (state.history().restarts() > 0) {
      runner().own().afterRestartOf(task(), () -> killed);
    }
    hooks().inOrder("poststart", () -> killed, TaskHook::poststart);
  }

  private void preKill(TaskState state) throws InterruptedException {
    if (state.request() != TaskState.Request.KILL) {
      runner().own().beforeRestartOf(task());
    }
    hooks().inReverse("preKill", Roster.IMPATIENT, Hook::preKill);
  }

  private void cleanUp(TaskState.Run run) throws InterruptedException {
    Exit exit = run.exit();
    if (exit != null) {
      hooks().inReverse("exited", () -> killed, hook -> hook.exited(exit));
    }
    driver.destroy(run);
  }

  void signal(Signal signal, String reason) throws PluginFailure, InterruptedException {
    Map<String, String> details =
        Map.of("task_signal", signal.name(), "task_signal_reason", reason);
    post(new Input.Note(EventTypes.SIGNALING, signal + ": " + reason, details));
    driver.signal(signal);
  }

  void signalLater(Signal signal, String reason) {
    Thread.startVirtualThread(
        () -> {
          try {
            if (state().running()) {
              signal(signal, reason);
            }
          } catch (PluginFailure | InterruptedException failure) {
            note(EventTypes.DRIVER, "Could not send " + signal + ": " + failure.getMessage());
          }
        });
  }

  Usage measure() throws InterruptedException {
    try {
      return hooks().fold(driver.usage(), TaskHook::measure);
    } catch (PluginFailure failure) {
      LOG.debug("No usage for task {}: {}", name(), failure.getMessage());
      return Usage.NONE;
    }
  }
}
