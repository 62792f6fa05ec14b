package dev.davit.driver.exec;

import dev.davit.api.Node;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Launch;
import dev.davit.api.job.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a task may use. Zero means no limit.
 *
 * @param reservedBytes what it keeps when memory is short; zero unless it may use more
 * @param shares its weight when the processors are busy, as cgroup v1 counts it
 * @param cores positions among the cores that tasks may run on; empty for any
 */
record Limits(long memoryBytes, long reservedBytes, long shares, List<Integer> cores, long pids) {
  private static final long FEWEST_SHARES = 2;
  private static final long MOST_SHARES = 262_144;
  private static final long MOST_WEIGHT = 10_000;

  static Limits of(Launch launch, ExecSettings settings, Node node) throws PluginException {
    Resources asked = launch.task().resources();
    long most = asked.memoryMaxMb() == 0 ? asked.memoryMb() : Math.max(0, asked.memoryMaxMb());
    long coreMhz = Long.parseLong(node.attributes().getOrDefault("cpu.frequency", "1000"));
    long mhz = launch.cores().isEmpty() ? asked.cpuMhz() : launch.cores().size() * coreMhz;
    return new Limits(
        most << 20,
        most == asked.memoryMb() ? 0 : asked.memoryMb() << 20,
        Math.clamp(mhz, FEWEST_SHARES, MOST_SHARES),
        launch.cores(),
        pids(ExecSettings.pidsLimit(launch.config()), settings.pidsLimit()));
  }

  private static long pids(long asked, long allowed) throws PluginException {
    if (allowed > 0 && asked > allowed) {
      throw PluginException.fatal(
          "pids_limit is %d, but the agent allows at most %d".formatted(asked, allowed));
    }
    return asked > 0 ? asked : allowed;
  }

  /** The shares on the scale of cgroup v2. */
  long weight() {
    return 1 + (shares - FEWEST_SHARES) * (MOST_WEIGHT - 1) / (MOST_SHARES - FEWEST_SHARES);
  }

  /** The kernel's numbers for the task's cores, given a list of all such as {@code 0-3,8}. */
  String coresAmong(String available) throws PluginException {
    List<Integer> all = new ArrayList<>();
    for (String range : available.strip().split(",", -1)) {
      String[] ends = range.split("-", -1);
      if (!range.isEmpty()) {
        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
            .forEach(all::add);
      }
    }
    if (Collections.max(cores) >= all.size()) {
      throw PluginException.fatal(
          "the task was given cores %s, but its parent cgroup has only %d"
              .formatted(cores, all.size()));
    }
    return cores.stream().map(core -> all.get(core).toString()).collect(Collectors.joining(","));
  }
}
