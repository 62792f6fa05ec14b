package dev.davit.lifecycle.plugins;

import dev.davit.api.data.Data;
import dev.davit.lifecycle.Plugins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The started plugins by name, and the steps that change them. Used under the registry's lock. */
final class Lineup {
  private static final Logger LOG = LoggerFactory.getLogger(Lineup.class);

  /** What becomes of a new plugin that cannot resume a task. */
  enum Resume {
    /** It is refused. */
    ON_TRIAL,
    /** It is asked again. */
    UNTIL_DONE
  }

  private final PluginHost host;
  private final Roster roster;
  private final Duration deadline;
  private final Map<String, RunningPlugin> running = new TreeMap<>();
  private final Map<String, CompletableFuture<?>> recoveries = new HashMap<>();
  private final Map<String, Data> settings;
  private boolean open;

  Lineup(PluginHost host, Roster roster, Duration deadline, Map<String, Data> settings) {
    this.host = host;
    this.roster = roster;
    this.deadline = deadline;
    this.settings = new ConcurrentHashMap<>(settings);
  }

  List<RunningPlugin> running(Predicate<Offer> which) {
    return running.values().stream().filter(plugin -> which.test(plugin.offer())).toList();
  }

  /** Drivers, then allocation hooks, then task hooks. */
  List<Offer> inOrder() {
    Map<Plugins.Kind, List<String>> order = order();
    return Arrays.stream(Plugins.Kind.values())
        .map(kind -> order.getOrDefault(kind, List.of()))
        .reduce(List.of(), HookOrder::merge)
        .stream()
        .map(name -> Objects.requireNonNull(running.get(name)).offer())
        .toList();
  }

  /** Detaches every plugin, and makes calls wait for good: the agent is stopping. */
  void close() throws InterruptedException {
    open = false;
    publish(Set.copyOf(running.keySet()));
    Parallel.forEach(running.values(), RunningPlugin::retire);
    running.clear();
    publish(Set.of());
  }

  /** Safe without the registry's lock. */
  Map<String, Data> settings() {
    return Map.copyOf(settings);
  }

  Data settings(String name) {
    return settings.getOrDefault(name, Data.EMPTY);
  }

  void setSettings(String name, Data written) {
    settings.put(name, written);
  }

  void setOpen(boolean open) {
    this.open = open;
    publish(Set.of());
  }

  /** Refuses plugins that cannot run beside those that stay. */
  void check(List<Offer> arriving, List<RunningPlugin> leaving) throws PluginFailure {
    Map<String, Offer> future = new HashMap<>();
    running.forEach((name, plugin) -> future.put(name, plugin.offer()));
    leaving.forEach(plugin -> future.remove(plugin.name()));
    for (Offer offer : arriving) {
      Offer holder = future.putIfAbsent(offer.name(), offer);
      if (holder != null) {
        throw new PluginFailure(
            "the name \"%s\" is taken by bundle %s"
                .formatted(offer.name(), Offer.label(holder.bundle())));
      }
    }
    for (Plugins.Kind kind : Plugins.Kind.values()) {
      Offer.order(future.values(), kind);
    }
  }

  /** Starts a plugin that has no predecessor to go back to. */
  void add(Offer offer) throws PluginFailure, InterruptedException {
    check(List.of(offer), List.of());
    RunningPlugin plugin = start(offer);
    running.put(plugin.name(), plugin);
    publish(Set.of());
    recover(plugin);
  }

  private void recover(RunningPlugin plugin) {
    recoveries.put(plugin.name(), Handover.inBackground(plugin, host));
  }

  /** Completes once each running plugin has resumed its tasks and swept up. */
  CompletableFuture<?> recovered() {
    recoveries.keySet().retainAll(running.keySet());
    return Futures.all(recoveries.values());
  }

  void remove(RunningPlugin plugin) throws InterruptedException {
    // Calls wait until it has let go, rather than finding it missing while it still works.
    publish(Set.of(plugin.name()));
    try {
      plugin.retire();
    } finally {
      running.remove(plugin.name());
      publish(Set.of());
    }
  }

  /**
   * Swaps some plugins for others, all or nothing.
   *
   * @param undo runs before the old ones are started again
   */
  void swap(List<RunningPlugin> leaving, List<Offer> arriving, Resume resume, Runnable undo)
      throws PluginFailure, InterruptedException {
    check(arriving, leaving);
    publish(leaving.stream().map(RunningPlugin::name).collect(Collectors.toSet()));
    List<RunningPlugin> started = new ArrayList<>();
    try {
      leaving.forEach(plugin -> running.remove(plugin.name()));
      Parallel.forEach(leaving, RunningPlugin::retire);
      List<RunningPlugin> fresh = startAll(arriving);
      if (resume == Resume.ON_TRIAL) {
        fresh.forEach(plugin -> plugin.setOnTrial(true));
        Handover.onTrial(fresh, host);
      }
      started.addAll(fresh);
    } catch (PluginFailure | RuntimeException failure) {
      undo.run();
      leaving.forEach(plugin -> restart(plugin.offer()).ifPresent(started::add));
      throw failure;
    } finally {
      started.forEach(plugin -> running.put(plugin.name(), plugin));
      publish(Set.of());
      started.forEach(this::recover);
    }
  }

  private List<RunningPlugin> startAll(List<Offer> offers)
      throws PluginFailure, InterruptedException {
    List<RunningPlugin> plugins = new ArrayList<>();
    try {
      for (Offer offer : offers) {
        plugins.add(start(offer));
      }
    } catch (PluginFailure failure) {
      for (RunningPlugin plugin : plugins) {
        plugin.retire();
      }
      throw failure;
    }
    return plugins;
  }

  private Optional<RunningPlugin> restart(Offer offer) {
    try {
      return Optional.of(start(offer));
    } catch (PluginFailure failure) {
      LOG.error("After a failed swap, {}", failure.getMessage());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return Optional.empty();
  }

  private RunningPlugin start(Offer offer) throws PluginFailure, InterruptedException {
    RunningPlugin plugin = new RunningPlugin(offer, host, deadline);
    try {
      plugin.start(settings(offer.name()));
      return plugin;
    } catch (PluginFailure failure) {
      plugin.retire();
      throw new PluginFailure(offer.name() + " could not start: " + failure.getMessage());
    }
  }

  private void publish(Set<String> swapping) {
    roster.publish(new Roster.View(open, Map.copyOf(running), swapping, order()));
    host.pluginsChanged();
  }

  private Map<Plugins.Kind, List<String>> order() {
    List<Offer> offers = running.values().stream().map(RunningPlugin::offer).toList();
    Map<Plugins.Kind, List<String>> order = new HashMap<>();
    try {
      for (Plugins.Kind kind : Plugins.Kind.values()) {
        order.put(kind, Offer.order(offers, kind));
      }
    } catch (PluginFailure cycle) {
      throw new IllegalStateException("a plugin was started unchecked", cycle);
    }
    return order;
  }
}
