package dev.davit.lifecycle.runner;

import dev.davit.api.EventTypes;
import dev.davit.api.Plugin;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.hook.Hook;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.journal.Ledger;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.PluginHost;
import dev.davit.lifecycle.plugins.RetiredException;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.monitor.LogFields;
import dev.davit.monitor.Timings;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task or a whole allocation, as its hooks and driver see it. */
abstract class Scope<H extends Hook> {
  private final AllocationRunner runner;
  private final String name;
  private final HookPipeline<H> hooks;
  private final Set<LocalAllocation.Activity> activities = ConcurrentHashMap.newKeySet();
  private final Map<List<String>, LocalAllocation.Activity> failures = new ConcurrentHashMap<>();
  private volatile Ledger ledger;
  private long sharings = 1;

  Scope(AllocationRunner runner, String name, Plugins.Kind kind, Ledger ledger) {
    this.runner = runner;
    this.name = name;
    this.ledger = ledger;
    this.hooks = new HookPipeline<>(this, kind);
  }

  /** Calls the plugin, so it needs the guard. */
  abstract boolean isServedBy(Plugin factory);

  /** Calls the plugin, so it needs the guard. */
  abstract H createHook(Plugin factory, HookInstance<H> instance);

  abstract boolean mayConcern(PluginDescriptor hook);

  /** The unfinished tasks that it stands for. */
  abstract Stream<String> liveTasks();

  abstract TaskEnvironment environment();

  /** Zero for an allocation, which starts once. */
  int restarts() {
    return 0;
  }

  Optional<PluginHost.User> userOf(String plugin) {
    return hooks.userOf(plugin);
  }

  final AllocationRunner runner() {
    return runner;
  }

  final Surroundings around() {
    return runner.around();
  }

  final String name() {
    return name;
  }

  final LogFields logFields() {
    return runner.logFields().withTask(name);
  }

  final HookPipeline<H> hooks() {
    return hooks;
  }

  final Set<String> liveTaskIds() {
    return liveTasks().map(task -> runner.id() + "/" + task).collect(Collectors.toSet());
  }

  final Set<String> neededHooks() {
    Set<String> needed = new HashSet<>(around().requiredHooks());
    needed.addAll(runner.assignment().hooksNeededBy(name));
    return needed;
  }

  final Ledger ledger() {
    return ledger;
  }

  /** The change reaches the disk with the journal's next flush. */
  final synchronized void record(UnaryOperator<Ledger> change) {
    Ledger next = change.apply(ledger);
    if (!next.equals(ledger)) {
      ledger = next;
      runner.journal().put(name, next);
    }
  }

  final void share(String key, Data value) {
    record(old -> old.sharing(key, value));
    var _ = runner.journal().flushSoon();
    runner.scopes().forEach(Scope::wakeReaders);
  }

  private synchronized void wakeReaders() {
    sharings++;
    notifyAll();
  }

  final synchronized long awaitSharing(long seen) throws InterruptedException {
    while (sharings == seen) {
      wait();
    }
    return sharings;
  }

  final <T extends View> Optional<T> shared(SharedKey<T> key) {
    return Optional.ofNullable(ledger.shared().get(key.name()))
        .or(() -> Optional.ofNullable(runner.own().ledger().shared().get(key.name())))
        .map(key::read);
  }

  final GroupNetwork network() {
    return shared(GroupNetwork.KEY).orElse(GroupNetwork.HOST);
  }

  final <T extends View> T awaitShared(SharedKey<T> key) throws InterruptedException {
    for (long seen = awaitSharing(0); ; seen = awaitSharing(seen)) {
      Optional<T> value = shared(key);
      if (value.isPresent()) {
        return value.get();
      }
    }
  }

  /** Makes a call into a plugin, showing it while it lasts and keeping how long it took. */
  final <T> T timed(RunningPlugin plugin, String phase, Roster.Use<T> call)
      throws PluginFailure, RetiredException, InterruptedException {
    return timed(plugin, phase, call, () -> true);
  }

  final <T> T timed(
      RunningPlugin plugin, String phase, Roster.Use<T> call, BooleanSupplier worthKeeping)
      throws PluginFailure, RetiredException, InterruptedException {
    int start = restarts();
    Instant began = around().clock().instant();
    var activity =
        new LocalAllocation.Activity(name, plugin.name(), phase, plugin.bundle(), began, "");
    activities.add(activity);
    boolean failed = false;
    try {
      return counted(plugin, phase, call);
    } catch (PluginFailure failure) {
      failed = true;
      throw failure;
    } finally {
      activities.remove(activity);
      Duration took = Duration.between(began, around().clock().instant());
      var timing =
          new TaskStatus.Timing(start, plugin.name(), phase, plugin.bundle(), began, took, failed);
      if (failed || worthKeeping.getAsBoolean()) {
        record(old -> old.timed(timing));
      }
    }
  }

  /** Makes a call into a plugin for the metrics, unless it is cancelled or a swap cuts it short. */
  final <T> T counted(RunningPlugin plugin, String phase, Roster.Use<T> call)
      throws PluginFailure, RetiredException, InterruptedException {
    Timings timings = around().tally().callsOf(plugin, phase);
    long began = System.nanoTime();
    try (var _ = logFields().use()) {
      T result = call.with(plugin);
      timings.addSince(began);
      return result;
    } catch (PluginFailure failure) {
      timings.addSince(began);
      timings.countError();
      throw failure;
    }
  }

  /** Shows a call that will be tried again, until {@link #endFailure}. */
  final void showFailure(String plugin, String phase, String error) {
    failures.compute(
        List.of(plugin, phase),
        (_, earlier) -> {
          Instant since = earlier == null ? around().clock().instant() : earlier.began();
          return new LocalAllocation.Activity(name, plugin, phase, "", since, error);
        });
  }

  final void endFailure(String plugin, String phase) {
    failures.remove(List.of(plugin, phase));
  }

  final Stream<LocalAllocation.Activity> activities() {
    return Stream.concat(activities.stream(), failures.values().stream());
  }

  final void post(Input input) {
    runner.post(name, input);
  }

  final void note(String type, String message) {
    post(new Input.Note(type, message, Map.of("message", message)));
  }

  final void noteWaiting(String plugin, String message) {
    post(new Input.Note(EventTypes.WAITING_FOR_PLUGIN, message, Map.of("plugin", plugin)));
  }

  final void noteMissing(String kind, String plugin) {
    noteWaiting(plugin, "No running bundle provides the " + kind + " \"" + plugin + "\"");
  }

  final void sleepUntil(@Nullable Instant time) throws InterruptedException {
    Thread.sleep(Duration.between(around().clock().instant(), Objects.requireNonNull(time)));
  }
}
