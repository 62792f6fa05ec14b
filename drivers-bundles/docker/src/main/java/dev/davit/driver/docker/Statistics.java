package dev.davit.driver.docker;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Usage;
import java.io.IOException;
import java.util.stream.Stream;

/** The engine's counters for a container, which have other names under cgroup v1 than under v2. */
final class Statistics {
  private Statistics() {}

  static Usage measure(Engine engine, String container) throws IOException, InterruptedException {
    return engine
        .find("/containers/" + container + "/stats?stream=0&one-shot=1")
        .map(Statistics::read)
        .orElse(Usage.NONE);
  }

  static Usage read(Data stats) {
    Data memory = stats.block("memory_stats");
    if (!memory.has("usage")) {
      return Usage.NONE; // It has ended.
    }
    Data kinds = memory.block("stats");
    Data time = stats.block("cpu_stats").block("cpu_usage");
    Data throttling = stats.block("cpu_stats").block("throttling_data");
    Usage usage = add(Usage.NONE, Usage.MEMORY, memory, "usage");
    usage = add(usage, Usage.MEMORY_PEAK, memory, "max_usage");
    usage = add(usage, Usage.RSS, kinds, "rss", "anon");
    usage = add(usage, Usage.CACHE, kinds, "cache", "file");
    usage = add(usage, Usage.SWAP, kinds, "swap");
    usage = add(usage, Usage.USER_NANOS, time, "usage_in_usermode");
    usage = add(usage, Usage.SYSTEM_NANOS, time, "usage_in_kernelmode");
    usage = add(usage, Usage.THROTTLED_PERIODS, throttling, "throttled_periods");
    return add(usage, Usage.THROTTLED_NANOS, throttling, "throttled_time");
  }

  private static Usage add(Usage usage, String metric, Data counters, String... names) {
    return Stream.of(names)
        .filter(counters::has)
        .findFirst()
        .map(name -> usage.with(metric, counters.decimal(name)))
        .orElse(usage);
  }
}
