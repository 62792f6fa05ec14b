package dev.davit.lifecycle.runner;

import dev.davit.api.EventTypes;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.driver.Usage;
import dev.davit.api.remote.Custody;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.machine.TaskState;
import dev.davit.lifecycle.machine.TaskState.Run;
import dev.davit.lifecycle.plugins.Backoff;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.RetiredException;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A task's driver, through all the versions of its plugin. */
final class DriverBinding implements PluginHost.User {
  private record Known(String id, Data handle) implements Attempt {}

  /** What one start of the plugin has said of an attempt. */
  private record Finding(long generation, String attemptId, Optional<Saved> handle) {}

  private interface Action<T> {
    T on(Driver driver, Attempt attempt) throws Exception;
  }

  private final TaskScope scope;
  private final String name;
  private final RemoteCustody custody;

  /** Keeps recover and destroy from overtaking a launch that was cancelled but still runs. */
  private final ReentrantLock turn = new ReentrantLock(true);

  /** The attempt that this agent has made up and no driver has heard of. */
  private volatile String unlaunched = "";

  /** A remote attempt, just inherited, whose launch no one has seen through. */
  private volatile String unfinished = "";

  private volatile @Nullable Finding finding;
  private volatile Set<Capability> capabilities = Set.of();

  DriverBinding(TaskScope scope, String name) {
    this.scope = scope;
    this.name = name;
    this.custody = new RemoteCustody(scope);
  }

  String name() {
    return name;
  }

  Set<Capability> capabilities() {
    roster().peek(name).ifPresent(plugin -> capabilities = plugin.offer().capabilities());
    return capabilities;
  }

  void awaitAvailable() throws PluginFailure, InterruptedException {
    for (Backoff backoff = new Backoff(); ; roster().pause(backoff)) {
      String reason = use(RunningPlugin::unavailable);
      if (reason.isEmpty()) {
        var _ = capabilities();
        return;
      }
      if (backoff.isFresh()) {
        scope.noteWaiting(name, "The " + name + " driver is unavailable: " + reason);
      }
    }
  }

  /** For a remote task it may be one that an earlier allocation began. */
  Input newAttempt() throws InterruptedException {
    String id = UUID.randomUUID().toString();
    if (isRemote()) {
      Custody held = persist("claim", _ -> custody.claim(id));
      if (!held.attemptId().equals(id) || !held.previousOwner().isEmpty()) {
        return inherit(held);
      }
    }
    unlaunched = id;
    return new Input.Prepared(id, Saved.NOTHING);
  }

  private Input inherit(Custody held) {
    if (!held.previousOwner().isEmpty()) {
      scope.note(
          EventTypes.DRIVER,
          "Adopting the remote task of allocation %s, in epoch %d"
              .formatted(held.previousOwner(), held.epoch()));
    }
    finding = null;
    unlaunched = "";
    unfinished = held.handleFormat() == 0 ? held.attemptId() : "";
    return new Input.Prepared(held.attemptId(), new Saved(held.handleFormat(), held.handle()));
  }

  private boolean isRemote() {
    return capabilities().contains(Capability.REMOTE);
  }

  private static boolean isRemote(RunningPlugin plugin) {
    return plugin.offer().capabilities().contains(Capability.REMOTE);
  }

  Input launch(Run run) throws InterruptedException {
    String id = run.attemptId();
    // The same id again, so that a launch which is still on its way starts no second task.
    if (unfinished.equals(id)
        && learnFate(run) instanceof Input.Vanished
        && persist("claim", _ -> custody.claim(id)).attemptId().equals(id)) {
      unlaunched = id;
      finding = null;
    }
    unfinished = "";
    Input result = launchOnce(run);
    if (result instanceof Input.Launched(Saved handle) && isRemote()) {
      persist("record", _ -> custody.started(id, handle));
    }
    return result;
  }

  /** If a launch may already have happened, finds out how it went instead. */
  private Input launchOnce(Run run) throws InterruptedException {
    try {
      Optional<Saved> handle =
          use(
              plugin ->
                  unlaunched.equals(run.attemptId()) && plugin.unavailable().isEmpty()
                      ? launchOn(plugin, run.attemptId())
                      : Optional.<Saved>empty());
      return handle.isPresent() ? new Input.Launched(handle.get()) : learnFate(run);
    } catch (PluginFailure failure) {
      return new Input.StartFailed(failure.toFailure(EventTypes.DRIVER_FAILURE));
    }
  }

  private Optional<Saved> launchOn(RunningPlugin plugin, String attemptId)
      throws PluginFailure, RetiredException, InterruptedException {
    Launch launch = LaunchRequest.of(scope, attemptId, plugin.offer());
    Callable<Optional<Saved>> body =
        () -> {
          unlaunched = "";
          return remember(plugin, attemptId, Optional.of(driver(plugin).launch(launch)));
        };
    return scope.timed(plugin, "launch", _ -> plugin.guard().callWithoutDeadline(inTurn(body)));
  }

  Input learnFate(Run run) throws InterruptedException {
    Optional<Saved> handle = persist("find", plugin -> find(plugin, run));
    return handle.isPresent() ? new Input.Launched(handle.get()) : new Input.Vanished();
  }

  Input watch(Run run) throws InterruptedException {
    return persist(
        "watch",
        plugin -> {
          Optional<Saved> handle = find(plugin, run);
          if (handle.isEmpty()) {
            return new Input.Vanished();
          }
          scope.endFailure(name, "watch"); // This call lasts for as long as the task.
          scope.post(new Input.Adopted(handle.get()));
          Attempt attempt = new Known(run.attemptId(), handle.get().data());
          try {
            return plugin.guard().waitFor(() -> exited(driver(plugin).await(attempt)));
          } catch (PluginFailure failure) {
            scope.around().tally().callsOf(plugin, "watch").countError();
            throw failure;
          }
        });
  }

  /** Reads it once, so that a malformed one fails the driver rather than the core. */
  private static Input exited(Exit exit) {
    var _ = List.of(exit.code(), exit.signal(), exit.message(), exit.isOutOfMemory());
    return new Input.Exited(exit);
  }

  /** Has no result unless the task is let go: its exit is seen by watching. */
  Optional<Input> stop(Run run, Duration timeout) throws InterruptedException {
    Optional<Signal> chosen = Signal.named(scope.task().killSignal());
    return stopOrLetGo(
        run,
        (driver, attempt) -> {
          driver.stop(attempt, chosen.orElseGet(driver::stopSignal), timeout);
          return true;
        });
  }

  Optional<Input> killNow(Run run) throws InterruptedException {
    return stopOrLetGo(
        run,
        (driver, attempt) -> {
          driver.stop(attempt, Signal.KILL, Duration.ZERO);
          // That does nothing to a task that was already stopping.
          if (capabilities().contains(Capability.SIGNALS)) {
            driver.signal(attempt, Signal.KILL);
          }
          return true;
        });
  }

  private Optional<Input> stopOrLetGo(Run run, Action<Boolean> stop) throws InterruptedException {
    boolean stopped =
        persist("stop", plugin -> mayStop(plugin, run) && timedCall(plugin, "stop", run, stop));
    return stopped ? Optional.empty() : Optional.of(new Input.LetGo());
  }

  private boolean mayStop(RunningPlugin plugin, Run run)
      throws PluginFailure, InterruptedException {
    return !isRemote(plugin) || custody.mayStop(run.attemptId());
  }

  void destroy(Run run) throws InterruptedException {
    if (run.outcome() != TaskState.Outcome.HANDED_OVER) {
      persist("destroy", plugin -> mayStop(plugin, run) && destroyOn(plugin, run));
    }
  }

  private boolean destroyOn(RunningPlugin plugin, Run run)
      throws PluginFailure, RetiredException, InterruptedException {
    Action<Boolean> destroy =
        (driver, attempt) ->
            inTurn(
                    () -> {
                      driver.destroy(attempt);
                      return true;
                    })
                .call();
    // A remote driver can take minutes to be sure of an attempt that it never heard of.
    if (!isRemote(plugin) || !unlaunched.equals(run.attemptId())) {
      timedCall(plugin, "destroy", run, destroy);
    }
    return !isRemote(plugin) || custody.ended(run.attemptId());
  }

  void signal(Signal signal) throws PluginFailure, InterruptedException {
    Action<Boolean> send =
        (driver, attempt) -> {
          driver.signal(attempt, signal);
          return true;
        };
    var _ = whileRunning("signal", _ -> send).orElseThrow(this::notRunning);
  }

  Optional<TaskAddress> address() throws PluginFailure, InterruptedException {
    return this.<Optional<TaskAddress>>whileRunning("address", _ -> Driver::address)
        .orElse(Optional.empty());
  }

  Usage usage() throws PluginFailure, InterruptedException {
    return this.<Usage>whileRunning("usage", _ -> Driver::usage).orElse(Usage.NONE);
  }

  Execution exec(Command command) throws PluginFailure, InterruptedException {
    GuardedExecution execution = new GuardedExecution();
    Function<RunningPlugin, Action<Boolean>> start =
        plugin -> (driver, attempt) -> execution.begin(plugin, () -> driver.exec(attempt, command));
    try {
      var _ = whileRunning("exec", start).orElseThrow(this::notRunning);
      return execution;
    } catch (PluginFailure | InterruptedException failure) {
      execution.close();
      throw failure;
    }
  }

  private PluginFailure notRunning() {
    return new PluginFailure("task \"" + scope.name() + "\" is not running");
  }

  private <T> Optional<T> whileRunning(String phase, Function<RunningPlugin, Action<T>> action)
      throws PluginFailure, InterruptedException {
    TaskState state = scope.state();
    Run run = state.run();
    if (run == null || !state.running()) {
      return Optional.empty();
    }
    Roster.Use<T> use =
        plugin -> scope.counted(plugin, phase, _ -> call(plugin, run, action.apply(plugin)));
    return Optional.of(
        roster()
            .use(name, Roster.IMPATIENT, () -> {}, use)
            .orElseThrow(() -> new PluginFailure("no running bundle provides the driver " + name)));
  }

  private boolean timedCall(RunningPlugin plugin, String phase, Run run, Action<Boolean> action)
      throws PluginFailure, RetiredException, InterruptedException {
    return scope.timed(plugin, phase, _ -> call(plugin, run, action));
  }

  private <T> T call(RunningPlugin plugin, Run run, Action<T> action)
      throws PluginFailure, RetiredException, InterruptedException {
    Optional<Saved> found = find(plugin, run);
    return plugin
        .guard()
        .call(
            () -> {
              Saved handle = plugin.read(found.orElse(latest(run).handle()));
              Attempt attempt = new Known(run.attemptId(), handle.data());
              return Objects.requireNonNull(action.on(driver(plugin), attempt));
            });
  }

  /** Asks each start of the plugin once. */
  private Optional<Saved> find(RunningPlugin plugin, Run run)
      throws PluginFailure, RetiredException, InterruptedException {
    Optional<Finding> known = findingOf(plugin, run);
    return known.isPresent()
        ? known.get().handle()
        : scope.counted(
            plugin, "recover", _ -> plugin.guard().call(inTurn(() -> recover(plugin, run))));
  }

  private Optional<Saved> recover(RunningPlugin plugin, Run run) throws Exception {
    Optional<Finding> known = findingOf(plugin, run);
    if (known.isPresent() || unlaunched.equals(run.attemptId())) {
      return known.flatMap(Finding::handle);
    }
    Attempt attempt = new Known(run.attemptId(), plugin.read(latest(run).handle()).data());
    return remember(plugin, run.attemptId(), driver(plugin).recover(attempt));
  }

  private Optional<Finding> findingOf(RunningPlugin plugin, Run run) {
    return Optional.ofNullable(finding)
        .filter(last -> last.generation() == plugin.generation())
        .filter(last -> last.attemptId().equals(run.attemptId()));
  }

  private Optional<Saved> remember(RunningPlugin plugin, String attemptId, Optional<Data> handle) {
    Optional<Saved> saved = handle.map(data -> new Saved(plugin.offer().stateFormat(), data));
    finding = new Finding(plugin.generation(), attemptId, saved);
    return saved;
  }

  /** Its handle may have changed since the work began. */
  private Run latest(Run run) {
    Run now = scope.state().run();
    return now != null && now.attemptId().equals(run.attemptId()) ? now : run;
  }

  private <T> Callable<T> inTurn(Callable<T> body) {
    return () -> {
      turn.lockInterruptibly();
      try {
        return body.call();
      } finally {
        turn.unlock();
      }
    };
  }

  /** An error says nothing of the task, so the only safe thing to do is to ask again. */
  private <T> T persist(String phase, Roster.Use<T> use) throws InterruptedException {
    try {
      for (Backoff backoff = new Backoff(); ; roster().pause(backoff)) {
        try {
          return use(use);
        } catch (PluginFailure failure) {
          scope.showFailure(name, phase, failure.getMessage());
          if (backoff.isFresh()) {
            scope.note(
                EventTypes.DRIVER,
                "Could not " + phase + " the task, and will retry: " + failure.getMessage());
          }
        }
      }
    } finally {
      scope.endFailure(name, phase);
    }
  }

  private <T> T use(Roster.Use<T> use) throws PluginFailure, InterruptedException {
    Roster.Use<T> asDriver =
        plugin -> {
          if (!plugin.offer().is(Plugins.Kind.DRIVER)) {
            throw new PluginFailure("\"" + name + "\" is a hook, not a driver");
          }
          return use.with(plugin);
        };
    return roster()
        .use(name, Roster.PATIENT, () -> scope.noteMissing("driver", name), asDriver)
        .orElseThrow();
  }

  private Roster roster() {
    return scope.around().roster();
  }

  private static Driver driver(RunningPlugin plugin) {
    return (Driver) plugin.offer().plugin();
  }

  @Override
  public Set<String> tasks() {
    return scope.liveTaskIds();
  }

  @Override
  public void resume(RunningPlugin plugin)
      throws PluginFailure, RetiredException, InterruptedException {
    TaskState state = scope.state();
    Run run = state.run();
    if (run == null) {
      return;
    }
    boolean lost = find(plugin, run).isEmpty() && state.running() && !run.rebooted();
    if (lost && plugin.isOnTrial()) {
      throw new PluginFailure("it does not find the running task");
    }
  }

  @Override
  public void report(PluginFailure failure) {
    // The task's own work needs the same answer, and reports its absence.
  }

  @Override
  public void concludeTrial(boolean passed) {
    // A new handle is journalled only when the task is watched, which is after the trial.
  }
}
