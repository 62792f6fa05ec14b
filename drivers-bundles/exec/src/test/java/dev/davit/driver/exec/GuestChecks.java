package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testkit.FakeLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** These change the machine's root cgroup, so only the guest of .ci/cgroup-v2 runs them. */
@EnabledIfSystemProperty(named = "davit.guest", matches = "true")
class GuestChecks extends SandboxFixture {
  private static final Path CGROUPS = Path.of("/sys/fs/cgroup");

  @Test
  void theAgentStepsAsideOnceSoThatItsCgroupCanHoldTasks() throws Exception {
    for (int start = 0; start < 2; start++) {
      FakeLaunch task = command("cat", "/proc/self/cgroup");
      assertThat(outputOf(task)).isEqualTo("0::/agent.service/davit-" + task.id() + "\n");
      assertThat(Path.of("/proc/self/cgroup")).hasContent("0::/agent.service/davit-agent");
      swap();
    }
  }

  @Test
  void withoutControllersOfItsOwnTheAgentNeedsAnAbsoluteParent() throws Exception {
    Path before = Cgroups.own("").orElseThrow();
    moveTo(Files.createDirectories(CGROUPS.resolve("user.slice/session.scope")));
    try {
      swap();
      assertThat(context.unavailable()).contains("no memory controller", "cgroup_parent");
      configure("cgroup_parent", "/davit.slice/tasks");
      FakeLaunch task = shell("cat /proc/self/cgroup; exec dd if=/dev/zero of=/dev/null bs=64M");
      assertThat(run(task.resource("memory", 32)).isOutOfMemory()).isTrue();
      assertThat(stdout()).isEqualTo("0::/davit.slice/tasks/davit-" + task.id() + "\n");
    } finally {
      moveTo(before);
    }
  }

  private static void moveTo(Path cgroup) throws IOException {
    Files.writeString(cgroup.resolve("cgroup.procs"), "" + ProcessHandle.current().pid());
  }
}
