package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A process as {@code /proc} showed it.
 *
 * @param started in clock ticks since the boot
 * @param own the processor time that it used itself
 * @param reaped that of the children that it has waited for
 */
record LinuxProcess(
    long pid, boolean alive, long parent, long session, long started, CpuTime own, CpuTime reaped) {
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final String BOOT_ID = readBootId();

  record CpuTime(long userNanos, long systemNanos) {
    CpuTime plus(CpuTime other) {
      return new CpuTime(userNanos + other.userNanos, systemNanos + other.systemNanos);
    }
  }

  static String bootId() {
    return BOOT_ID;
  }

  /** Nothing only if there is no such process: any other failure is thrown. */
  static Optional<LinuxProcess> of(long pid) {
    return read(pid, "stat").map(stat -> parse(pid, stat));
  }

  private static LinuxProcess parse(long pid, String stat) {
    // The name before these may hold anything. Index 0 is field 3 of proc(5).
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 21);
    boolean mainThreadEnded = fields[0].equals("Z") || fields[0].equals("X");
    return new LinuxProcess(
        pid,
        !mainThreadEnded || Long.parseLong(fields[17]) > 1,
        Long.parseLong(fields[1]),
        Long.parseLong(fields[3]),
        Long.parseLong(fields[19]),
        cpuTime(fields[11], fields[12]),
        cpuTime(fields[13], fields[14]));
  }

  private static CpuTime cpuTime(String userTicks, String systemTicks) {
    return new CpuTime(
        Long.parseLong(userTicks) * NANOS_PER_TICK, Long.parseLong(systemTicks) * NANOS_PER_TICK);
  }

  /** The name of its session's scheduler group; empty if the kernel has none. */
  String autogroup() {
    return read(pid, "autogroup").orElse("").split("[ \n]", 2)[0];
  }

  /** The text of {@code /proc/PID/status}; empty if the process has gone. */
  String status() {
    return read(pid, "status").orElse("");
  }

  /** Does nothing if the pid has passed to another process. */
  void kill() {
    // A handle is bound to the process that has the pid when it is made, so that comes first.
    Optional<ProcessHandle> handle = ProcessHandle.of(pid);
    if (of(pid).filter(now -> now.started == started).isPresent()) {
      handle.ifPresent(ProcessHandle::destroyForcibly);
    }
  }

  private static Optional<String> read(long pid, String name) {
    Path path = Path.of("/proc/" + pid + "/" + name);
    try (InputStream file = new FileInputStream(path.toFile())) {
      return Optional.of(new String(file.readAllBytes(), ISO_8859_1)).filter(s -> !s.isEmpty());
    } catch (IOException e) {
      // Running out of descriptors, say, must not pass for the death of a process.
      if (Files.isReadable(path)) {
        throw new UncheckedIOException(e);
      }
      return Optional.empty();
    }
  }

  private static String readBootId() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
