package dev.davit.driver.docker;

import dev.davit.api.Node;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Launch;
import dev.davit.api.job.Resources;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a container may use. */
record Limits(Launch launch, Settings settings, Node node) {
  private static final long FEWEST_SHARES = 2;
  private static final long MOST_SHARES = 262_144;
  private static final long USUAL_PERIOD_MICROS = 100_000;
  private static final long LEAST_QUOTA_MICROS = 1000;

  void apply(Data.Builder host) {
    Data config = launch.config();
    memory(host, config);
    processors(host, config);
    Data adjusting = config.has("oom_score_adj") ? config : settings.written();
    if (config.number("oom_score_adj") < 0) {
      throw new IllegalArgumentException("oom_score_adj must be 0 or more");
    }
    host.put("PidsLimit", pids(config.number("pids_limit")))
        .put("OomScoreAdj", adjusting.number("oom_score_adj"))
        .put("ShmSize", config.number("shm_size"))
        .put("Ulimits", config.textMap("ulimit").entrySet().stream().map(Limits::ulimit).toList());
  }

  private void memory(Data.Builder host, Data config) {
    Resources asked = launch.task().resources();
    long raised = Math.max(asked.memoryMaxMb(), config.number("memory_hard_limit"));
    long most = asked.memoryMaxMb() < 0 && raised == 0 ? 0 : Math.max(raised, asked.memoryMb());
    // The second limit counts memory and swap together.
    host.put("Memory", most << 20)
        .put("MemorySwap", most << 20)
        .put("MemoryReservation", most == asked.memoryMb() ? 0 : asked.memoryMb() << 20);
  }

  private void processors(Data.Builder host, Data config) {
    List<Integer> cores = launch.cores();
    long coreMhz =
        Math.max(Long.parseLong(node.attributes().getOrDefault("cpu.frequency", "1000")), 1);
    long mhz = cores.isEmpty() ? launch.task().resources().cpuMhz() : cores.size() * coreMhz;
    String own = cores.stream().map(String::valueOf).collect(Collectors.joining(","));
    host.put("CpuShares", Math.clamp(mhz, FEWEST_SHARES, MOST_SHARES))
        .put("CpusetCpus", cores.isEmpty() ? config.text("cpuset_cpus") : own);
    if (config.flag("cpu_hard_limit")) {
      long period =
          config.number("cpu_cfs_period") == 0
              ? USUAL_PERIOD_MICROS
              : config.number("cpu_cfs_period");
      if (period < LEAST_QUOTA_MICROS || period > 1_000_000) {
        throw new IllegalArgumentException("cpu_cfs_period must be from 1000 to 1000000");
      }
      host.put("CpuPeriod", period)
          .put("CpuQuota", Math.max(period * mhz / coreMhz, LEAST_QUOTA_MICROS));
    }
  }

  private @Nullable Long pids(long asked) {
    long allowed = settings.written().number("pids_limit");
    if (allowed > 0 && asked > allowed) {
      throw new IllegalArgumentException(
          "pids_limit is %d, but the agent allows at most %d".formatted(asked, allowed));
    }
    long limit = asked > 0 ? asked : allowed;
    return limit > 0 ? limit : null;
  }

  private static Map<String, Object> ulimit(Map.Entry<String, String> limit) {
    if (!limit.getValue().matches("-?\\d{1,18}(:-?\\d{1,18})?")) {
      throw new IllegalArgumentException(
          "the ulimit " + limit.getKey() + " must be a number, or SOFT:HARD");
    }
    String[] parts = limit.getValue().split(":", -1);
    return Map.of(
        "Name", limit.getKey(),
        "Soft", Long.parseLong(parts[0]),
        "Hard", Long.parseLong(parts[parts.length - 1]));
  }
}
