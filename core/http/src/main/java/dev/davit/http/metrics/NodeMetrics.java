package dev.davit.http.metrics;

import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import dev.davit.store.NodeRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.nio.file.Path;

/** What the node has, and how much of that is given out. */
record NodeMetrics(Path dataDir, Store store, String nodeId) implements MetricSource {
  private static final double MEGABYTE = 1 << 20;

  @Override
  public void report(Metrics metrics) {
    metrics.gauge(
        "davit_data_dir_size_bytes",
        "The size of the data folder's disk.",
        (double) dataDir.toFile().getTotalSpace());
    metrics.gauge(
        "davit_data_dir_available_bytes",
        "The room left on the data folder's disk.",
        (double) dataDir.toFile().getUsableSpace());
    State state = store.state();
    state
        .get(Table.NODES, nodeId)
        .map(Stored::value)
        .ifPresent(
            node -> {
              metrics.gauge(
                  "davit_node_info",
                  "Always 1.",
                  1,
                  "node_id",
                  nodeId,
                  "name",
                  node.name(),
                  "datacenter",
                  node.datacenter(),
                  "node_pool",
                  node.pool(),
                  "node_class",
                  node.nodeClass());
              report(
                  "allocatable",
                  "that tasks may be given.",
                  node.capacity().minus(node.reserved()),
                  metrics);
              report(
                  "allocated",
                  "that tasks have been given.",
                  state.usageOf(nodeId).amounts(),
                  metrics);
            });
  }

  private static void report(
      String kind, String help, NodeRecord.Amounts amounts, Metrics metrics) {
    metrics.gauge("davit_node_cpu_" + kind + "_hertz", "CPU " + help, amounts.cpuMhz() * 1e6);
    metrics.gauge(
        "davit_node_memory_" + kind + "_bytes", "Memory " + help, amounts.memoryMb() * MEGABYTE);
    metrics.gauge(
        "davit_node_disk_" + kind + "_bytes", "Disk " + help, amounts.diskMb() * MEGABYTE);
  }
}
