package dev.davit.http.metrics;

import dev.davit.monitor.MetricSource;
import dev.davit.monitor.Metrics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The agent's process and its JVM. The first scrape is what loads the JVM's management classes. */
final class ProcessMetrics implements MetricSource {
  @Override
  public void report(Metrics metrics) {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    report("heap", memory.getHeapMemoryUsage(), metrics);
    report("nonheap", memory.getNonHeapMemoryUsage(), metrics);
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      metrics.counter(
          "jvm_gc_collections_total",
          "Garbage collections.",
          (double) collector.getCollectionCount(),
          "gc",
          collector.getName());
      metrics.counter(
          "jvm_gc_seconds_total",
          "Time spent collecting garbage.",
          collector.getCollectionTime() / 1e3,
          "gc",
          collector.getName());
    }
    ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    metrics.gauge("jvm_classes_currently_loaded", "Loaded classes.", classes.getLoadedClassCount());
    metrics.counter(
        "jvm_classes_unloaded_total",
        "Classes that were unloaded.",
        (double) classes.getUnloadedClassCount());
    metrics.gauge(
        "jvm_threads_current",
        "Platform threads.",
        ManagementFactory.getThreadMXBean().getThreadCount());
    metrics.gauge(
        "process_start_time_seconds",
        "When the agent started, since 1970.",
        ManagementFactory.getRuntimeMXBean().getStartTime() / 1e3);
    ProcessHandle.current()
        .info()
        .totalCpuDuration()
        .ifPresent(
            used ->
                metrics.counter(
                    "process_cpu_seconds_total",
                    "Processor time that the agent has used.",
                    used.toMillis() / 1e3));
    try {
      reportFromLinux(metrics);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void report(String area, MemoryUsage usage, Metrics metrics) {
    metrics.gauge(
        "jvm_memory_used_bytes",
        "Memory that the JVM uses.",
        (double) usage.getUsed(),
        "area",
        area);
    metrics.gauge(
        "jvm_memory_committed_bytes",
        "Memory that the JVM has taken.",
        (double) usage.getCommitted(),
        "area",
        area);
    if (usage.getMax() >= 0) {
      metrics.gauge(
          "jvm_memory_max_bytes",
          "Memory that the JVM may take.",
          (double) usage.getMax(),
          "area",
          area);
    }
  }

  private static void reportFromLinux(Metrics metrics) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmRSS:")) {
        double kilobytes = Double.parseDouble(line.replaceAll("\\D", ""));
        metrics.gauge(
            "process_resident_memory_bytes", "The agent's resident memory.", kilobytes * 1024);
      }
    }
    try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
      metrics.gauge(
          "process_open_fds", "The agent's open file descriptors.", (double) open.count());
    }
  }
}
