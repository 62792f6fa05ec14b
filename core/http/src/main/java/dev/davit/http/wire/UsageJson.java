package dev.davit.http.wire;

import dev.davit.api.driver.Usage;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What an allocation's tasks use. */
public final class UsageJson {
  /** A metric, its field, and its name in the list of what was measured, if it is listed. */
  private record Metric(String key, String field, String label, boolean whole) {}

  private static final List<Metric> MEMORY =
      List.of(
          new Metric(Usage.RSS, "RSS", "RSS", true),
          new Metric(Usage.CACHE, "Cache", "Cache", true),
          new Metric(Usage.SWAP, "Swap", "Swap", true),
          new Metric(Usage.MEMORY, "Usage", "Usage", true),
          new Metric(Usage.MEMORY_PEAK, "MaxUsage", "Max Usage", true),
          new Metric(Usage.KERNEL_MEMORY, "KernelUsage", "Kernel Usage", true),
          new Metric(Usage.KERNEL_MEMORY_PEAK, "KernelMaxUsage", "Kernel Max Usage", true));

  private static final List<Metric> CPU =
      List.of(
          new Metric(Usage.SYSTEM_PERCENT, "SystemMode", "System Mode", false),
          new Metric(Usage.USER_PERCENT, "UserMode", "User Mode", false),
          new Metric(Usage.CPU_PERCENT, "Percent", "Percent", false),
          // Nomad's command heads a column with each listed name, and has no value for this one.
          new Metric(Usage.CPU_MHZ, "TotalTicks", "", false),
          new Metric(Usage.THROTTLED_PERIODS, "ThrottledPeriods", "Throttled Periods", true),
          new Metric(Usage.THROTTLED_NANOS, "ThrottledTime", "Throttled Time", true));

  private UsageJson() {}

  public static Shape of(Map<String, Usage> tasks, Instant now) {
    Usage total = tasks.values().stream().reduce(Usage.NONE, Usage::plus);
    return Shape.of("ResourceUsage", usage(total))
        .and("Tasks", Shape.ofEach(tasks, task -> task(task, now)))
        .and("Timestamp", Shape.nanos(now));
  }

  private static Shape task(Usage task, Instant now) {
    return Shape.of("ResourceUsage", usage(task))
        .and("Pids", Shape.ofEach(task.processes(), UsageJson::usage))
        .and("Timestamp", Shape.nanos(now));
  }

  private static Shape usage(Usage usage) {
    return Shape.of("MemoryStats", stats(usage, MEMORY))
        .and("CpuStats", stats(usage, CPU))
        .and("DeviceStats", List.of());
  }

  private static Shape stats(Usage usage, List<Metric> metrics) {
    Shape json = new Shape();
    for (Metric metric : metrics) {
      double value = usage.get(metric.key());
      if (metric.whole()) {
        json.put(metric.field(), Math.round(value));
      } else {
        json.put(metric.field(), value);
      }
    }
    return json.and(
        "Measured",
        metrics.stream()
            .filter(it -> usage.measured().contains(it.key()))
            .map(Metric::label)
            .filter(label -> !label.isEmpty()));
  }
}
