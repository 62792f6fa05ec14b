package dev.davit.scheduler.run;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.Deployment;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.NodeState;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import dev.davit.store.Unplaced;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts the cluster's jobs, allocations, deployments and nodes. */
record Census(State state) implements MetricSource {
  @Override
  public void report(Metrics metrics) {
    state.all(Table.JOBS).forEach(head -> count(head.value(), metrics));
    for (Stored<Deployment> stored : state.all(Table.DEPLOYMENTS)) {
      Deployment deployment = stored.value();
      metrics.gauge(
          "davit_deployments",
          "Deployments that have not been collected.",
          1,
          Metrics.NAMESPACE,
          deployment.job().namespace(),
          "status",
          word(deployment.status()));
    }
    List<String> nodes =
        state.all(Table.NODES).stream()
            .map(node -> word(state.stateOf(node.value().id())))
            .toList();
    for (String status : List.of("ready", "ineligible", "draining", "down")) {
      metrics.gauge(
          "davit_nodes",
          "The cluster's nodes.",
          Collections.frequency(nodes, status),
          "status",
          status);
    }
  }

  private void count(JobRecord head, Metrics metrics) {
    JobKey key = head.key();
    metrics.gauge(
        "davit_jobs",
        "Jobs that have not been collected.",
        1,
        Metrics.NAMESPACE,
        key.namespace(),
        "status",
        word(head.status()));
    Job job = state.latestVersion(key).orElseThrow().value().job();
    // Each launch has an id of its own, and would add series without end.
    String id = job.parentId().isEmpty() ? key.id() : job.parentId();
    List<Stored<AllocationRecord>> allocations = state.allocationsOf(key);
    Map<String, Unplaced> unplaced = state.unplaced(key);
    for (Group group : job.groups()) {
      List<Phase> phases =
          allocations.stream()
              .map(Stored::value)
              .filter(allocation -> allocation.group().equals(group.name()))
              .map(state::phaseOf)
              .toList();
      for (Phase phase : Phase.values()) {
        metrics.gauge(
            "davit_job_allocations",
            "A group's allocations that have not been collected.",
            Collections.frequency(phases, phase),
            Metrics.NAMESPACE,
            key.namespace(),
            "job_id",
            id,
            "task_group",
            group.name(),
            "status",
            word(phase));
      }
      Unplaced waiting = unplaced.get(group.name());
      metrics.gauge(
          "davit_job_unplaced_allocations",
          "A group's allocations that fit on no node.",
          waiting == null ? 0 : waiting.count(),
          Metrics.NAMESPACE,
          key.namespace(),
          "job_id",
          id,
          "task_group",
          group.name());
    }
  }

  private static String word(NodeState node) {
    if (node.isDown()) {
      return "down";
    }
    if (node.isDraining()) {
      return "draining";
    }
    return node.eligible() ? "ready" : "ineligible";
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
