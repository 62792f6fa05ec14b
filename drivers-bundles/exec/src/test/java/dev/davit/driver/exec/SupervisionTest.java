package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Signal;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import dev.davit.testkit.FakeLaunch;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Signals, stopping and descendants, without a cgroup. Subclasses repeat it with one. */
class SupervisionTest extends DriverFixture {
  private static final Duration LONG = Duration.ofDays(400);
  private static final Signal USR1 = Signal.named("USR1").orElseThrow();
  private static final String CHILD = "sleep 600 & echo $! >> pids; ";
  static final String DAEMON =
      "(setsid sh -c 'echo $$ >> pids; touch left; exec sleep 600' &);"
          + "until [ -e left ]; do sleep 0.01; done; ";

  @Override
  Cgroups cgroups() {
    return Cgroups.NONE;
  }

  List<Long> descendants() throws Exception {
    return Files.readAllLines(taskFolder.resolve("pids")).stream().map(Long::valueOf).toList();
  }

  @Test
  void signalsReachOnlyTheMainProcess() throws Exception {
    FakeLaunch task =
        launchUntilReady(CHILD + "trap 'echo got' USR1; echo ready; while :; do sleep 0.02; done");
    driver.signal(task, USR1);
    until(() -> stdout().contains("got"));
    assertThat(descendants()).allMatch(DriverFixture::isAlive);
  }

  @Test
  void aSecondStopChangesNothing() throws Exception {
    FakeLaunch task =
        launchUntilReady(
            "trap 'echo got' USR1; echo ready; until [ -e go ]; do sleep 0.02; done; exit 3");
    driver.stop(task, USR1, LONG);
    driver.stop(task, Signal.KILL, Duration.ZERO);
    until(() -> stdout().contains("got"));
    Files.createFile(taskFolder.resolve("go"));
    assertThat(driver.await(task)).isEqualTo(Exit.withCode(3));
    driver.stop(task, Signal.KILL, Duration.ZERO);
    assertThat(driver.await(task)).isEqualTo(Exit.withCode(3));
  }

  @Test
  void theShimKeepsTheTimeoutWithNoDriver() throws Exception {
    FakeLaunch task = launchUntilReady("trap '' TERM; " + CHILD + DAEMON + "echo ready; wait");
    driver.stop(task, Signal.TERM, Duration.ofMillis(100));
    driver.detach();
    until(() -> !isAlive(pid(task)));
    swap();
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(9));
    assertThat(descendants()).hasSize(2).noneMatch(DriverFixture::isAlive);
  }

  @Test
  void aStopAfterARestartEndsEveryDescendant() throws Exception {
    FakeLaunch task = launchUntilReady(CHILD + DAEMON + "echo ready; wait");
    swap();
    task.handle(driver.recover(task).orElseThrow());
    driver.stop(task, Signal.TERM, LONG);
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(15));
    assertThat(descendants()).hasSize(2).noneMatch(DriverFixture::isAlive);
  }

  @Test
  void descendantsEndWithTheMainProcess() throws Exception {
    assertThat(run(shell(CHILD + DAEMON + "exit 4"))).isEqualTo(Exit.withCode(4));
    assertThat(descendants()).hasSize(2).noneMatch(DriverFixture::isAlive);
  }

  @Test
  void aKilledShimLeavesNoDescendant() throws Exception {
    FakeLaunch task = launchUntilReady(CHILD + "(" + CHILD + "); echo ready; wait");
    FutureTask<Exit> exit = awaitInBackground(task);
    killShim(task);
    assertThat(exit.get()).isEqualTo(Exit.lost("the task's shim was killed"));
    assertThat(descendants()).hasSize(2).noneMatch(DriverFixture::isAlive);
    assertThat(isAlive(pid(task))).isFalse();
    assertThat(driver.await(task)).isEqualTo(exit.get());
  }

  @Test
  void destroyNeedsNoHelpFromTheShim() throws Exception {
    FakeLaunch task = launch(shell(CHILD + DAEMON + "echo > ready; wait"));
    until(() -> Files.exists(taskFolder.resolve("ready")));
    host("sh", "-c", "kill -STOP " + shimPid(task));
    driver.destroy(task);
    assertThat(descendants()).hasSize(2).noneMatch(DriverFixture::isAlive);
    assertThat(List.of(pid(task), shimPid(task))).noneMatch(DriverFixture::isAlive);
  }

  @Test
  void measuresEachProcessAndCountsThoseThatEnded() throws Exception {
    String burn = "(ulimit -t 1; while :; do :; done); ";
    FakeLaunch task = launchUntilReady(burn + CHILD + DAEMON + "echo ready; wait");
    Usage usage = driver.usage(task);
    assertThat(usage.processes().keySet().stream().map(Long::valueOf))
        .containsAll(descendants())
        .contains(pid(task))
        .hasSize(3);
    assertThat(usage.get(Usage.RSS))
        .isBetween(1e5, 1e8)
        .isEqualTo(usage.processes().values().stream().mapToDouble(p -> p.get(Usage.RSS)).sum());
    assertThat(usage.get(Usage.USER_NANOS) + usage.get(Usage.SYSTEM_NANOS)).isBetween(2e8, 5e9);

    driver.stop(task, Signal.KILL, LONG);
    driver.await(task);
    assertThat(driver.usage(task)).isEqualTo(Usage.NONE);
  }
}
