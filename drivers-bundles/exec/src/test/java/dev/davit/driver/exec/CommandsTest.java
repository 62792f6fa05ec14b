package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Signal;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.testkit.FakeLaunch;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Commands beside a task that has no cgroup. */
class CommandsTest extends DriverFixture {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @Override
  Cgroups cgroups() {
    return Cgroups.NONE;
  }

  private static Command script(String text) {
    return Command.of(List.of("sh", "-c", text));
  }

  private FutureTask<Exit> follow(Execution execution) {
    FutureTask<Exit> exit = new FutureTask<>(() -> execution.await(out, err));
    Thread.startVirtualThread(exit);
    return exit;
  }

  private List<Long> printedPids() {
    until(() -> out.toString().endsWith("\n"));
    return Stream.of(out.toString().strip().split(" ")).map(Long::valueOf).toList();
  }

  @Test
  void aCommandHasTheTasksVariablesAndFolderAndItsOwnStreams() throws Exception {
    FakeLaunch task = launch(command("sleep", "600").variable("WHO", "wörld"));
    try (Execution execution =
        driver.exec(task, script("echo $WHO; pwd; cat >&2; ls /proc/self/fd; exit 7"))) {
      execution.write("typed".getBytes(UTF_8));
      execution.endInput();
      assertThat(execution.await(out, err)).isEqualTo(Exit.withCode(7));
    }
    assertThat(out.toString(UTF_8)).isEqualTo("wörld\n" + taskFolder + "\n0\n1\n2\n3\n");
    assertThat(err).hasToString("typed");
    assertThat(stdout()).isEmpty();
  }

  @Test
  void aTerminalCanBeResizedAndInterrupted() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    try (Execution execution =
        driver.exec(task, script("read _; stty size; echo $TERM; exec sleep 600").onTerminal())) {
      FutureTask<Exit> exit = follow(execution);
      execution.resize(50, 132);
      execution.write("\r".getBytes(UTF_8));
      until(() -> out.toString().contains("50 132\r\nxterm\r\n"));
      execution.write(new byte[] {3});
      assertThat(exit.get()).isEqualTo(Exit.bySignal(2));
    }
  }

  @Test
  void closingKillsEvenADaemonWhileInputIsBackedUp() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    Execution execution = driver.exec(task, script("setsid sleep 600 & echo $$ $!; sleep 600"));
    follow(execution);
    List<Long> pids = printedPids();
    execution.write(new byte[100_000]);
    execution.close();
    until(() -> pids.stream().noneMatch(DriverFixture::isAlive));
    assertThat(isAlive(pid(task))).isTrue();
  }

  @Test
  void whatACommandLeavesBehindEndsWithIt() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    try (Execution execution = driver.exec(task, script("setsid sleep 600 & echo $!"))) {
      assertThat(execution.await(out, err)).isEqualTo(Exit.withCode(0));
    }
    assertThat(printedPids()).noneMatch(DriverFixture::isAlive);
  }

  @Test
  void aCommandEndsWithItsTaskOrItsShim() throws Exception {
    for (boolean byShim : List.of(false, true)) {
      out.reset();
      FakeLaunch task = launch(command("sleep", "600"));
      try (Execution execution = driver.exec(task, script("sleep 600 & echo $$ $!; wait"))) {
        FutureTask<Exit> exit = follow(execution);
        List<Long> pids = printedPids();
        if (byShim) {
          killShim(task);
        } else {
          driver.stop(task, Signal.TERM, Duration.ofMinutes(1));
        }
        driver.await(task);
        assertThat(pids).noneMatch(DriverFixture::isAlive);
        until(exit::isDone);
      }
      assertThatThrownBy(() -> driver.exec(task, script("true"))).hasMessage("the task has ended");
    }
  }

  @Test
  void aCommandThatCannotRunIsRefusedAndTheTaskGoesOn() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    assertThatThrownBy(() -> driver.exec(task, Command.of(List.of("nö-such"))))
        .hasMessage("cannot run nö-such: it was not found");
    assertThatThrownBy(() -> driver.exec(task, script("a\0b"))).hasMessageContaining("NUL");
    assertThatThrownBy(() -> driver.exec(task, script("x".repeat(200_000))))
        .hasMessageContaining("128 KiB");
    driver.stop(task, Signal.TERM, Duration.ofMinutes(1));
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(15));
  }
}
