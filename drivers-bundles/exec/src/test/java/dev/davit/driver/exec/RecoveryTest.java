package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Background;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.testkit.FakeLaunch;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class RecoveryTest extends DriverFixture {
  @Test
  void learnsByIdAloneHowATaskEndedMeanwhile() throws Exception {
    FakeLaunch task = launch(shell("echo once >> runs; exit 5"));
    long shim = shimPid(task);
    task.handle(Data.EMPTY);
    until(() -> !isAlive(shim));
    swap();
    task.handle(driver.recover(task).orElseThrow());
    assertThat(driver.await(task)).isEqualTo(Exit.withCode(5));
    assertThat(taskFolder.resolve("runs")).hasContent("once");
  }

  @Test
  void swapsDisturbNeitherTaskNorShim() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    long pid = pid(task);
    // More than the shim has places for clients, so it must let go of those that left.
    for (int swap = 0; swap < 40; swap++) {
      awaitInBackground(task).cancel(true);
      swap();
      task.handle(driver.recover(task).orElseThrow());
      driver.recovered();
    }
    assertThat(pid(task)).isEqualTo(pid);
    driver.stop(task, Signal.TERM, Duration.ofMinutes(5));
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(15));
  }

  @Test
  void aDisabledDriverStillControlsItsTasks() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    context.settings(Data.EMPTY);
    swap();
    assertThat(context.unavailable()).contains("plugin \"raw_exec\" {", "enabled = true");
    assertFatal(command("true"), "enabled = true");
    assertThat(driver.recover(task)).isPresent();
    driver.stop(task, Signal.INT, Duration.ofMinutes(5));
    assertThat(driver.await(task)).isEqualTo(Exit.bySignal(2));
  }

  @Test
  void isCertainWheneverALaunchIsCutShort() throws Exception {
    Random random = new Random(1);
    long began = System.nanoTime();
    run(command("true"));
    long span = Math.min(System.nanoTime() - began, 20_000_000);
    for (int round = 0; round < 100; round++) {
      FakeLaunch task = shell("echo ran >> " + round);
      ShimDriver old = driver;
      Thread launcher = Thread.ofPlatform().start(new FutureTask<>(() -> old.launch(task)));
      LockSupport.parkNanos(random.nextLong(span) >> random.nextInt(4));
      swap();
      Optional<Data> handle = driver.recover(task);
      launcher.join();
      Path runs = taskFolder.resolve(Integer.toString(round));
      if (handle.isPresent()) {
        task.handle(handle.get());
        assertThat(driver.await(task)).isEqualTo(Exit.withCode(0));
        assertThat(runs).hasContent("ran");
      } else {
        assertThat(fileOf(task, ".record")).doesNotExist();
        assertThat(runs).doesNotExist();
      }
    }
  }

  @Test
  void aShimThatComesAfterRecoveryStartsNothing() throws Exception {
    FakeLaunch task = shell("touch ran");
    assertThat(startShimByHand(task, 0, () -> assertThat(driver.recover(task)).isEmpty()))
        .startsWith("retry cannot record");
    assertThat(taskFolder.resolve("ran")).doesNotExist();
  }

  @Test
  void aShimWhoseAgentDiedInMidRequestStartsNothing() throws Exception {
    for (int missing : List.of(2, 5, 6, 40)) {
      FakeLaunch task = shell("touch ran");
      assertThat(startShimByHand(task, missing, () -> {})).contains("cut short");
      assertThat(driver.recover(task)).isEmpty();
    }
  }

  private String startShimByHand(FakeLaunch task, int missingBytes, Background meanwhile)
      throws Exception {
    run(command("true"));
    Path bin = state.resolve("bin");
    Path ticket = Files.createFile(fileOf(task, ".ticket"));
    Process shim =
        new ProcessBuilder(bin.resolve(names(bin).getFirst()).toString(), "run", task.id())
            .directory(ticket.getParent().toFile())
            .start();
    meanwhile.run();
    RawExecSettings settings = RawExecSettings.of(context.settings(), context.nodeOptions());
    byte[] request = RawExecRequest.of(task, settings, Cgroups.NONE).encode();
    try (OutputStream input = shim.getOutputStream()) {
      input.write(Arrays.copyOf(request, request.length - missingBytes));
    }
    shim.waitFor();
    return new String(shim.getInputStream().readAllBytes());
  }

  @Test
  void aFailedLaunchLeavesNoResult() throws Exception {
    FakeLaunch task = command("/no/such/program");
    assertThatThrownBy(() -> launch(task)).isInstanceOf(PluginException.class);
    until(() -> driver.recover(task).isEmpty());
  }

  @Test
  void neitherAdoptsNorSignalsAStrangerWithTheSavedPid() throws Exception {
    FakeLaunch stranger = launch(command("sleep", "600"));
    String real = Files.readString(fileOf(stranger, ".record"));
    for (String forged :
        List.of(
            real.replaceFirst("boot .*", "boot earlier"),
            real.replaceFirst("started .*", "started 1").replaceFirst("cgroup .*", "cgroup "),
            "",
            "\0".repeat(100))) {
      FakeLaunch task = command("sleep", "600");
      Files.writeString(fileOf(task, ".record"), forged);
      assertThat(driver.recover(task).isPresent())
          .isEqualTo(forged.contains(LinuxProcess.bootId()));
      driver.signal(task, Signal.KILL);
      driver.stop(task, Signal.KILL, Duration.ZERO);
      assertThat(driver.usage(task).measured()).isEmpty();
      assertThat(driver.await(task).code()).isEqualTo(-1);
      driver.destroy(task);
    }
    driver.stop(stranger, Signal.TERM, Duration.ofMinutes(5));
    assertThat(driver.await(stranger)).isEqualTo(Exit.bySignal(15));
  }

  @Test
  void theHandleStandsInForADeletedRecord() throws Exception {
    FakeLaunch task = launch(command("sleep", "600"));
    Files.delete(fileOf(task, ".record"));
    assertThat(driver.recover(task)).contains(task.handle());
    driver.destroy(task);
    assertThat(isAlive(pid(task))).isFalse();
  }

  @Test
  void leavesAloneWhatANewerDriverStarted() throws Exception {
    FakeLaunch task = command("true");
    Path record = Files.writeString(fileOf(task, ".record"), "version 2\n");
    assertThatThrownBy(() -> driver.recover(task)).hasMessageContaining("newer");
    context.attempts().clear();
    driver.recovered();
    assertThat(record).exists();
    Files.delete(record);
  }

  @Test
  void sweepsUnknownAttemptsAndUnusedPrograms() throws Exception {
    FakeLaunch known = launch(command("sleep", "600"));
    FakeLaunch stray = launch(command("sleep", "600"));
    context.attempts().remove(stray.id());
    Path bin = state.resolve("bin");
    List<String> current = names(bin);
    Files.createFile(bin.resolve("davit-shim-older"));
    swap();
    assertThat(isAlive(pid(stray))).isTrue();
    driver.recovered();
    assertThat(isAlive(pid(stray))).isFalse();
    assertThat(fileOf(stray, ".record")).doesNotExist();
    assertThat(isAlive(pid(known))).isTrue();
    assertThat(names(bin)).isEqualTo(current);
  }

  @Test
  void mendsADamagedProgram() throws Exception {
    FakeLaunch task = command("true");
    run(task);
    driver.destroy(task);
    until(() -> !isAlive(shimPid(task)));
    Path bin = state.resolve("bin");
    Files.write(bin.resolve(names(bin).getFirst()), new byte[0]);
    swap();
    assertThat(run(command("true")).isSuccess()).isTrue();
  }
}
