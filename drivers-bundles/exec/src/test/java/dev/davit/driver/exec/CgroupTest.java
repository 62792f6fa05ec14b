package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testing.Needs;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs in each kind of hierarchy that the machine has. */
@Tag(DriverFixture.ROOT)
@ParameterizedClass
@MethodSource("hierarchies")
class CgroupTest extends SupervisionTest {
  @Parameter Cgroups hierarchy;

  static Cgroups[] hierarchies() {
    Optional<Path> freezer = Cgroups.own("freezer");
    return freezer.isPresent()
        ? new Cgroups[] {Cgroups.beneathOwn(), new Cgroups(freezer)}
        : new Cgroups[] {Cgroups.beneathOwn()};
  }

  @Override
  Cgroups cgroups() {
    Needs.that(hierarchy.parent().isPresent(), "a writable cgroup, as root has");
    return hierarchy;
  }

  @Test
  void notEvenADaemonOutlivesAKilledShim() throws Exception {
    FakeLaunch task = launchUntilReady(DAEMON + "echo ready; sleep 600");
    Path cgroup = hierarchy.pathFor(task.id()).orElseThrow();
    Path nested = Files.createDirectory(cgroup.resolve("nested"));
    Files.writeString(nested.resolve("cgroup.procs"), descendants().getFirst().toString());
    killShim(task);
    assertThat(driver.await(task).code()).isEqualTo(-1);
    assertThat(descendants()).noneMatch(DriverFixture::isAlive);
    assertThat(cgroup).doesNotExist();
  }

  @Test
  void theCgroupGoesWithTheTask() throws Exception {
    FakeLaunch task = command("cat", "/proc/self/cgroup");
    assertThat(outputOf(task)).contains("/davit-" + task.id() + "\n");
    assertThat(hierarchy.pathFor(task.id()).orElseThrow()).doesNotExist();
  }
}
