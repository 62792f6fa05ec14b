package dev.davit.lifecycle.runner;

import dev.davit.api.driver.Usage;
import dev.davit.api.job.Job;
import dev.davit.api.job.Resources;
import dev.davit.lifecycle.machine.Assignment;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The node's tasks as they are now. A task's own series go when it ends. */
public record TaskMetrics(Collection<AllocationRunner> runners) implements MetricSource {
  /** Well within the 10 s after which Prometheus gives up. */
  private static final Duration DRIVERS_AWAITED = Duration.ofSeconds(3);

  private static final double MEGABYTE = 1 << 20;

  @Override
  public void report(Metrics metrics) throws InterruptedException {
    List<TaskStatus.Phase> phases = new ArrayList<>();
    List<TaskScope> running = new ArrayList<>();

    for (AllocationRunner runner : runners) {
      runner.scopes().forEach(scope -> reportCalls(scope, metrics));
      for (String name : runner.state().tasks().keySet()) {
        TaskScope task = runner.task(name);
        TaskStatus status = task.state().status(List.of());
        phases.add(status.phase());
        if (status.phase() != TaskStatus.Phase.DEAD) {
          reportState(task, status, metrics);
        }
        if (task.state().running()) {
          running.add(task);
        }
      }
    }
    for (TaskStatus.Phase phase : TaskStatus.Phase.values()) {
      metrics.gauge(
          "davit_node_tasks",
          "The node's tasks.",
          Collections.frequency(phases, phase),
          "state",
          phase.name().toLowerCase(Locale.ROOT));
    }
    Map<TaskScope, Usage> answers =
        UsageSurvey.of(
            running, task -> task.driver().name(), task -> task.driver().usage(), DRIVERS_AWAITED);
    for (TaskScope task : running) {
      reportUsage(task, answers.getOrDefault(task, Usage.NONE), metrics);
      metrics.gauge(
          "davit_driver_unmeasured_tasks",
          "Running tasks whose usage the driver failed to give in time.",
          answers.containsKey(task) ? 0 : 1,
          "driver",
          task.driver().name());
    }
  }

  private static void reportState(TaskScope task, TaskStatus status, Metrics metrics) {
    String[] labels = labels(task);
    Resources resources = task.task().resources();
    metrics.gauge(
        "davit_task_running",
        "1 if the task runs, 0 if it is pending.",
        status.phase() == TaskStatus.Phase.RUNNING ? 1 : 0,
        labels);
    metrics.counter("davit_task_restarts_total", "The task's restarts.", status.restarts(), labels);
    metrics.gauge(
        "davit_task_cpu_allocated_hertz",
        "The task's resources.cpu.",
        resources.cpuMhz() * 1e6,
        labels);
    metrics.gauge(
        "davit_task_memory_allocated_bytes",
        "The task's resources.memory.",
        resources.memoryMb() * MEGABYTE,
        labels);
  }

  private static void reportCalls(Scope<?> scope, Metrics metrics) {
    // A call that is being retried shows twice, and has waited since its first failure.
    Map<List<String>, Instant> earliest = new HashMap<>();
    scope
        .activities()
        .forEach(
            call ->
                earliest.merge(
                    List.of(call.plugin(), call.phase()),
                    call.began(),
                    (one, other) -> one.isBefore(other) ? one : other));
    Instant now = scope.around().clock().instant();
    earliest.forEach(
        (call, began) ->
            metrics.gauge(
                "davit_task_waiting_seconds",
                "How long a call into a plugin has been under way, or failing.",
                Duration.between(began, now).toMillis() / 1e3,
                labels(scope, "plugin", call.getFirst(), "phase", call.getLast())));
  }

  private static void reportUsage(TaskScope task, Usage usage, Metrics metrics) {
    String[] labels = labels(task);
    String cpu = "Processor time that the task has used since its last start.";
    for (String measured : usage.measured()) {
      double value = usage.get(measured);
      switch (measured) {
        case Usage.USER_NANOS ->
            metrics.counter(
                "davit_task_cpu_seconds_total", cpu, value / 1e9, labels(task, "mode", "user"));
        case Usage.SYSTEM_NANOS ->
            metrics.counter(
                "davit_task_cpu_seconds_total", cpu, value / 1e9, labels(task, "mode", "system"));
        case Usage.THROTTLED_NANOS ->
            metrics.counter(
                "davit_task_cpu_throttled_seconds_total",
                "Time for which its CPU limit held the task back.",
                value / 1e9,
                labels);
        case Usage.MEMORY ->
            metrics.gauge(
                "davit_task_memory_usage_bytes",
                "All memory that is charged to the task.",
                value,
                labels);
        case Usage.RSS ->
            metrics.gauge(
                "davit_task_memory_rss_bytes", "The task's resident memory.", value, labels);
        case Usage.CACHE ->
            metrics.gauge("davit_task_memory_cache_bytes", "The task's page cache.", value, labels);
        case Usage.SWAP ->
            metrics.gauge(
                "davit_task_memory_swap_bytes", "The task's memory in swap.", value, labels);
        default -> {}
      }
    }
  }

  private static String[] labels(Scope<?> scope, String... more) {
    Assignment allocation = scope.runner().assignment();
    Job job = allocation.job();
    Stream<String> own =
        Stream.of(
            Metrics.NAMESPACE,
            job.namespace(),
            "job_id",
            job.parentId().isEmpty() ? job.id() : job.parentId(),
            "task_group",
            allocation.groupName(),
            "alloc_id",
            allocation.id(),
            "task",
            scope.name());
    return Stream.concat(own, Stream.of(more)).toArray(String[]::new);
  }
}
