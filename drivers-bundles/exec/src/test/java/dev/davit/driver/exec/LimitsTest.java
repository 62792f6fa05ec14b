package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Signal;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import dev.davit.testkit.FakeLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs under whichever cgroup version the machine has, and needs no more programs than BusyBox. */
class LimitsTest extends SandboxFixture {
  private static final String EAT_64_MIB = "dd if=/dev/zero of=/dev/null bs=64M count=1";

  /** From the task's file of either version. */
  private String limit(FakeLaunch task, String v2, String v1) throws IOException {
    Path file =
        cgroupsOf(task).stream()
            .flatMap(cgroup -> Stream.of(cgroup.resolve(v2), cgroup.resolve(v1)))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    return Files.readString(file).strip();
  }

  @Test
  void aTaskDiesAtItsMemoryLimitAndIsReportedSo() throws Exception {
    FakeLaunch task = shell("exec " + EAT_64_MIB).resource("memory", 32);
    Exit starved = Exit.bySignal(9).outOfMemory();
    assertThat(run(task)).isEqualTo(starved);
    swap();
    assertThat(driver.await(task)).isEqualTo(starved);
    assertThat(run(shell(EAT_64_MIB + "; exit 3").resource("memory", 32)))
        .isEqualTo(Exit.withCode(3).outOfMemory());
  }

  @Test
  void otherEndsAreNotBlamedOnMemory() throws Exception {
    assertThat(run(shell("kill -9 $$"))).isEqualTo(Exit.bySignal(9));
    FakeLaunch task = launch(command("sleep", "600").resource("memory", 32));
    assertThat(inside(task, EAT_64_MIB + "; echo $?").lines()).contains("137");
    driver.stop(task, Signal.TERM, Duration.ofHours(1));
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(15));
  }

  @Test
  void memoryMaxIsTheLimitAndMemoryTheReserve() throws Exception {
    assertThat(run(shell(EAT_64_MIB).resource("memory", 32).resource("memory_max", -1)).isSuccess())
        .isTrue();
    FakeLaunch task =
        launch(command("sleep", "600").resource("memory", 32).resource("memory_max", 128));
    assertThat(limit(task, "memory.max", "memory.limit_in_bytes")).isEqualTo("" + (128 << 20));
    // Newer kernels take v1's soft limit, but neither apply nor show it.
    if (Cgroups.own("memory").isEmpty()) {
      assertThat(cgroupsOf(task).getFirst().resolve("memory.low")).hasContent("" + (32 << 20));
    }
    assertThat(inside(task, EAT_64_MIB + "; echo $?").lines()).contains("0");
    Usage usage = driver.usage(task);
    assertThat(usage.get(Usage.MEMORY)).isBetween(1e4, 32e6);
    assertThat(usage.get(Usage.MEMORY_PEAK)).isBetween(64e6, 128e6);
    assertThat(usage.measured()).contains(Usage.RSS, Usage.CACHE, Usage.USER_NANOS);
    assertThat(usage.processes()).containsOnlyKeys("" + pid(task));
  }

  @Test
  void cpuIsAWeightAndCoresAreKeptTo() throws Exception {
    FakeLaunch task = launch(command("sleep", "600").resource("cpu", 2000));
    boolean isV1 = Cgroups.own("cpu").isPresent();
    assertThat(limit(task, "cpu.weight", "cpu.shares")).isEqualTo(isV1 ? "2000" : "77");
    String allowed = "grep Cpus_allowed_list /proc/self/status";
    assertThat(outputOf(shell(allowed).onCores(0))).matches("Cpus_allowed_list:\t\\d+\n");
    assertFatal(shell(allowed).onCores(9999), "9999");
  }

  @Test
  void processesAreLimitedByTheTaskOrElseTheOperator() throws Exception {
    String fork = "for n in 1 2 3 4 5 6 7 8; do sleep 600 & echo $n; done";
    configure("pids_limit", 6);
    assertThat(run(shell(fork).with("pids_limit", 3)).isSuccess()).isFalse();
    assertThat(run(shell(fork)).isSuccess()).isFalse();
    assertThat(stdout()).isEqualTo("1\n2\n" + "1\n2\n3\n4\n5\n");
    assertFatal(shell(fork).with("pids_limit", 7), "pids_limit", "at most 6");
  }

  @Test
  void tasksGoBeneathTheConfiguredParent() throws Exception {
    String parent = "test-" + UUID.randomUUID() + "/work";
    configure("cgroup_parent", parent);
    FakeLaunch task = launch(command("sleep", "600").onCores(0).with("pids_limit", 9));
    List<Path> cgroups = cgroupsOf(task);
    try {
      assertThat(Files.readString(Path.of("/proc/" + pid(task) + "/cgroup")))
          .contains("/" + parent + "/davit-" + task.id());
      assertThat(limit(task, "memory.max", "memory.limit_in_bytes")).isEqualTo("" + (300 << 20));
    } finally {
      driver.destroy(task);
      for (Path cgroup : cgroups) {
        Files.delete(cgroup.getParent());
        Files.delete(cgroup.getParent().getParent());
      }
    }
  }
}
