package dev.davit.driver.exec;

import dev.davit.api.driver.Usage;
import dev.davit.driver.exec.LinuxProcess.CpuTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a task's counters from the kernel. */
final class UsageMeter {
  private static final long TABLE_LIFE_NANOS = Duration.ofSeconds(1).toNanos();

  private @Nullable ProcessTable table;
  private long tableReadAt;

  Usage measure(ShimRecord record) throws IOException {
    Optional<LinuxProcess> shim = record.livingShim();
    if (shim.isEmpty()) {
      return Usage.NONE;
    }
    // With what each has reaped, the sum includes the processes that have ended.
    CpuTime cpu = shim.get().reaped();
    Usage total = Usage.NONE;
    Map<String, Usage> byPid = new LinkedHashMap<>();
    for (LinuxProcess process : processes(record)) {
      Usage memory = memory(process);
      byPid.put(Long.toString(process.pid()), withCpu(memory, process.own()));
      total = total.plus(memory);
      cpu = cpu.plus(process.own()).plus(process.reaped());
    }
    if (record.memoryCgroup().isPresent()) {
      total = withCgroupMemory(total, record.memoryCgroup().get());
    }
    return withCpu(total, record.cgroup().flatMap(UsageMeter::cpuOf).orElse(cpu))
        .withProcesses(byPid);
  }

  private List<LinuxProcess> processes(ShimRecord record) throws IOException {
    Stream<Long> pids =
        record.cgroup().isPresent()
            ? read(record.cgroup().get().resolve("cgroup.procs")).lines().map(Long::valueOf)
            : recentTable().families(process -> process.parent() == record.shimPid()).stream()
                .map(LinuxProcess::pid);
    return Stream.concat(record.taskPid().stream(), pids)
        .distinct()
        .flatMap(pid -> LinuxProcess.of(pid).stream())
        .toList();
  }

  /** Without cgroups, finding a task's processes takes all of /proc, so tasks share a reading. */
  private synchronized ProcessTable recentTable() throws IOException {
    if (table == null || System.nanoTime() - tableReadAt > TABLE_LIFE_NANOS) {
      table = ProcessTable.read();
      tableReadAt = System.nanoTime();
    }
    return table;
  }

  private static Usage memory(LinuxProcess process) {
    String status = process.status();
    return Usage.NONE
        .with(Usage.RSS, 1024.0 * number(status, "\nVmRSS:").orElse(0L))
        .with(Usage.SWAP, 1024.0 * number(status, "\nVmSwap:").orElse(0L));
  }

  /** Unlike a sum over processes, these count shared pages once. Each version has its own names. */
  private static Usage withCgroupMemory(Usage usage, Path cgroup) {
    String stat = "\n" + read(cgroup.resolve("memory.stat"));
    Map<String, Optional<Long>> found =
        Map.of(
            Usage.RSS,
            number(stat, "\nanon ").or(() -> number(stat, "\ntotal_rss ")),
            Usage.CACHE,
            number(stat, "\nfile ").or(() -> number(stat, "\ntotal_cache ")),
            Usage.MEMORY,
            counter(cgroup, "memory.current", "memory.usage_in_bytes"),
            Usage.MEMORY_PEAK,
            counter(cgroup, "memory.peak", "memory.max_usage_in_bytes"),
            Usage.KERNEL_MEMORY,
            number(stat, "\nkernel ").or(() -> counter(cgroup, "memory.kmem.usage_in_bytes")),
            Usage.KERNEL_MEMORY_PEAK,
            counter(cgroup, "memory.kmem.max_usage_in_bytes"));
    Usage result = usage;
    for (Map.Entry<String, Optional<Long>> metric : found.entrySet()) {
      if (metric.getValue().isPresent()) {
        result = result.with(metric.getKey(), metric.getValue().get().doubleValue());
      }
    }
    return result;
  }

  private static Optional<Long> counter(Path cgroup, String... files) {
    return Stream.of(files)
        .map(file -> read(cgroup.resolve(file)).strip())
        .filter(text -> !text.isEmpty())
        .findFirst()
        .map(Long::valueOf);
  }

  /** Only the unified hierarchy has this without a controller. It is finer than clock ticks. */
  private static Optional<CpuTime> cpuOf(Path cgroup) {
    String stat = read(cgroup.resolve("cpu.stat"));
    return number(stat, "\nuser_usec ")
        .flatMap(
            user ->
                number(stat, "\nsystem_usec ")
                    .map(system -> new CpuTime(1000 * user, 1000 * system)));
  }

  private static Usage withCpu(Usage usage, CpuTime cpu) {
    return usage
        .with(Usage.USER_NANOS, (double) cpu.userNanos())
        .with(Usage.SYSTEM_NANOS, (double) cpu.systemNanos());
  }

  private static Optional<Long> number(String text, String label) {
    int at = text.indexOf(label);
    if (at < 0) {
      return Optional.empty();
    }
    String value = text.substring(at + label.length(), text.indexOf('\n', at + 1));
    return Optional.of(Long.valueOf(value.replace("kB", "").strip()));
  }

  /** Empty for a file that this hierarchy lacks, or that went with the task. */
  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException gone) {
      return "";
    }
  }
}
