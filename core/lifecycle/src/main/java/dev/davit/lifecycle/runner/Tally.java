package dev.davit.lifecycle.runner;

import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.machine.History;
import dev.davit.lifecycle.plugins.RunningPlugin;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.monitor.Timings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the node's runners have counted since the agent started. It outlasts swaps. */
public final class Tally implements MetricSource {
  /** By kind of plugin, its name and the phase. */
  private final Map<List<String>, Timings> calls = new ConcurrentHashMap<>();

  private final AtomicLong starts = new AtomicLong();
  private final AtomicLong restarts = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();

  Timings callsOf(RunningPlugin plugin, String phase) {
    String kind = plugin.offer().is(Plugins.Kind.DRIVER) ? "driver" : "hook";
    return calls.computeIfAbsent(List.of(kind, plugin.name(), phase), _ -> new Timings());
  }

  void count(History before, History after) {
    starts.addAndGet(Objects.equals(before.started(), after.started()) ? 0 : 1);
    restarts.addAndGet(after.restarts() - before.restarts());
    failures.addAndGet(after.failed() && !before.failed() ? 1 : 0);
  }

  @Override
  public void report(Metrics metrics) {
    metrics.counter(
        "davit_node_task_starts_total",
        "Starts of tasks, restarts included.",
        starts.doubleValue());
    metrics.counter("davit_node_task_restarts_total", "Restarts of tasks.", restarts.doubleValue());
    metrics.counter(
        "davit_node_task_failures_total",
        "Tasks that have failed for good.",
        failures.doubleValue());
    calls.forEach(
        (key, timings) -> {
          String kind = key.getFirst();
          metrics.timings(
              "davit_" + kind + "_call",
              "Calls into a " + kind,
              timings,
              kind,
              key.get(1),
              "phase",
              key.get(2));
        });
  }
}
