package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What a task or one process uses. It holds only the metrics that were really measured. A
 * {@linkplain View plain value}.
 */
public final class Usage extends View {
  public static final Usage NONE = new Usage(Data.EMPTY);

  // Memory, in bytes.
  public static final String RSS = "rss";
  public static final String CACHE = "cache";
  public static final String SWAP = "swap";
  public static final String MEMORY = "memory";
  public static final String MEMORY_PEAK = "memory_peak";
  public static final String KERNEL_MEMORY = "kernel_memory";
  public static final String KERNEL_MEMORY_PEAK = "kernel_memory_peak";

  // Counters since the start, which drivers give.
  public static final String USER_NANOS = "user_nanos";
  public static final String SYSTEM_NANOS = "system_nanos";
  public static final String THROTTLED_PERIODS = "throttled_periods";
  public static final String THROTTLED_NANOS = "throttled_nanos";

  // Rates, which a hook works out from the counters. 100 percent is one core.
  public static final String USER_PERCENT = "user_percent";
  public static final String SYSTEM_PERCENT = "system_percent";
  public static final String CPU_PERCENT = "cpu_percent";
  public static final String CPU_MHZ = "cpu_mhz";

  public Usage(Data data) {
    super(data);
  }

  public Usage with(String metric, double value) {
    return new Usage(data().with("metrics", data().block("metrics").with(metric, value)));
  }

  public Usage withProcesses(Map<String, Usage> byPid) {
    Data.Builder processes = Data.builder();
    byPid.forEach((pid, usage) -> processes.put(pid, usage.data()));
    return new Usage(data().with("processes", processes.build()));
  }

  public Set<String> measured() {
    return data().block("metrics").keys();
  }

  /** Zero if it was not measured. */
  public double get(String metric) {
    return data().block("metrics").decimal(metric);
  }

  /** Each process's share, by pid. */
  public Map<String, Usage> processes() {
    Data processes = data().block("processes");
    Map<String, Usage> byPid = new LinkedHashMap<>();
    processes.keys().forEach(pid -> byPid.put(pid, new Usage(processes.block(pid))));
    return Collections.unmodifiableMap(byPid);
  }

  /** The sum of each metric, without the processes. */
  public Usage plus(Usage other) {
    Usage sum = new Usage(data().with("processes", null));
    for (String metric : other.measured()) {
      sum = sum.with(metric, get(metric) + other.get(metric));
    }
    return sum;
  }
}
