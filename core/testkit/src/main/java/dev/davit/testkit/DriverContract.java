package dev.davit.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.CommandDriver;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Mount;
import dev.davit.api.files.Directory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the core relies on from every driver. A driver's tests extend this, and say how to make the
 * driver and how to run a shell script with it. Each capability is tested if the driver has it, and
 * its refusal otherwise; the core itself keeps mounts from a driver that lacks them.
 */
@Timeout(120)
@SuppressWarnings("NullAway.Init") // JUnit fills the fields before each test.
public abstract class DriverContract {
  private static final Duration LONG = Duration.ofHours(1);
  private static final String IDLE = "echo ready; while :; do sleep 0.05; done";

  private final List<FakeLaunch> tasks = new ArrayList<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Launchers launchers = new Launchers();
  private Path data;
  private Path allocation;
  private FakePluginContext context;
  private @Nullable Driver current;

  /** A new instance each time, not yet started. */
  protected abstract Driver newDriver() throws Exception;

  /** Sets the task's config so that it runs this with a POSIX shell, and gives the task back. */
  protected abstract FakeLaunch script(FakeLaunch task, String script);

  /** The driver's settings, with all of its schema's defaults. */
  protected Data settings() {
    return Data.EMPTY;
  }

  /** False for a driver whose output stays elsewhere. It then needs only the next two methods. */
  protected boolean storesOutput() {
    return true;
  }

  /** A task that runs until it is stopped. */
  protected FakeLaunch idle(FakeLaunch task) {
    return script(task, "trap 'exit 1' TERM; " + IDLE);
  }

  /** A task that soon ends by itself. */
  protected FakeLaunch exiting(FakeLaunch task, int code) {
    return script(task, "exit " + code);
  }

  @BeforeEach
  final void startDriver(@TempDir Path temporary) throws Exception {
    data = temporary;
    Directory.of(data).createFolder("", 0711);
    allocation = data.resolve("alloc").resolve(UUID.randomUUID().toString());
    FakeLaunch.createFolders(allocation);
    context = new FakePluginContext(Files.createDirectories(data.resolve("plugins/driver")));
    context.settings(settings());
    context.allocations().add(String.valueOf(allocation.getFileName()));
    swap();
    until(() -> context.unavailable().isEmpty());
  }

  @AfterEach
  final void destroyTasks() throws Exception {
    if (current != null) {
      for (FakeLaunch task : tasks) {
        driver().destroy(task);
      }
      detach();
    }
  }

  @Test
  final void givesTheSameExitUntilTheTaskIsDestroyed() throws Exception {
    FakeLaunch task = launch(exiting(task(), 3));
    Exit exit = driver().await(task);
    assertThat(exit.code()).isEqualTo(3);
    driver().stop(task, Signal.KILL, Duration.ZERO);
    assertThat(driver().await(task)).isEqualTo(exit);
    assertThat(driver().await(launch(exiting(task(), 0))).isSuccess()).isTrue();
  }

  @Test
  final void hasStoredAllOutputWhenTheWaitEnds() throws Exception {
    assumeTrue(storesOutput(), "the driver stores no output");
    for (String word : List.of("one", "twö $HOME")) {
      driver().await(launch(script(task().variable("WORD", word), "echo \"$WORD\"; echo e >&2")));
    }
    assertThat(log("stdout")).isEqualTo("one\ntwö $HOME\n");
    assertThat(log("stderr")).isEqualTo("e\ne\n");
  }

  @Test
  final void stopsATaskHoweverOftenItIsAsked() throws Exception {
    FakeLaunch task = launchIdle();
    driver().stop(task, Signal.TERM, LONG);
    driver().stop(task, Signal.TERM, LONG);
    assertThat(driver().await(task)).isEqualTo(driver().await(task));
  }

  @Test
  final void killsATaskThatOutstaysItsTimeout() throws Exception {
    assumeTrue(storesOutput(), "the driver stores no output");
    FakeLaunch task = launchUntilReady("trap '' TERM; " + IDLE);
    driver().stop(task, Signal.TERM, Duration.ofMillis(100));
    assertThat(driver().await(task).code()).isEqualTo(137);
  }

  @Test
  final void aWaitCanBeInterruptedAndRepeated() throws Exception {
    FakeLaunch task = launchIdle();
    FutureTask<Exit> first = new FutureTask<>(() -> driver().await(task));
    Thread waiter = Thread.startVirtualThread(first);
    until(
        () -> Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(waiter.getState()));
    waiter.interrupt();
    assertThatThrownBy(first::get).isInstanceOf(ExecutionException.class);
    driver().stop(task, Signal.TERM, LONG);
    assertThat(driver().await(task)).isNotNull();
  }

  @Test
  final void aNewInstanceFindsATaskByItsIdAlone() throws Exception {
    FakeLaunch task = launch(exiting(task(), 5));
    task.handle(Data.EMPTY);
    swap();
    task.handle(driver().recover(task).orElseThrow());
    assertThat(driver().await(task).code()).isEqualTo(5);
  }

  @Test
  final void aTaskRunsOnThroughSwaps() throws Exception {
    FakeLaunch task =
        storesOutput() ? launchUntilReady("trap 'exit 7' TERM; " + IDLE) : launchIdle();
    for (int round = 0; round < 3; round++) {
      swap();
      task.handle(driver().recover(task).orElseThrow());
      driver().recovered();
    }
    driver().stop(task, Signal.TERM, LONG);
    Exit exit = driver().await(task);
    assertThat(exit.code()).as("the code of a task that was not lost").isNotEqualTo(-1);
    if (storesOutput()) {
      assertThat(exit.code()).isEqualTo(7);
      assertThat(log("stdout")).isEqualTo("ready\n");
    }
  }

  @Test
  final void aDetachedDriverLeavesNoThreadAndNothingKeepsItInMemory() throws Exception {
    LeakCheck leaks = new LeakCheck(patience());
    leaks.watch(this::swap);
    until(() -> context.unavailable().isEmpty());
    FakeLaunch task = idle(task());
    leaks.watch(
        () -> {
          driver().await(launch(exiting(task(), 0)));
          driver().usage(launch(task));
        });
    WeakReference<Driver> predecessor = new WeakReference<>(current);
    swap();
    task.handle(driver().recover(task).orElseThrow());
    leaks.assertNoThreadIsLeft();
    leaks.assertCollected(predecessor);
  }

  @Test
  final void anUnknownAttemptIsNotFoundAndHarmlessToDestroy() throws Exception {
    FakeLaunch never = idle(task());
    assertThat(driver().recover(never)).isEmpty();
    driver().destroy(never);
  }

  @Test
  final void destroyingEndsARunningTask() throws Exception {
    FakeLaunch task = launchIdle();
    driver().destroy(task);
    driver().destroy(task);
    swap();
    task.handle(Data.EMPTY);
    // A remote service may remember a task that has ended.
    Optional<Data> handle = driver().recover(task);
    if (handle.isPresent()) {
      task.handle(handle.get());
      assertThat(driver().await(task)).isNotNull();
    }
  }

  @Test
  final void sendsSignalsOrRefuses() throws Exception {
    Signal hangUp = Signal.named("HUP").orElseThrow();
    if (has(Capability.SIGNALS)) {
      FakeLaunch task = launchUntilReady("trap 'exit 9' HUP; " + IDLE);
      driver().signal(task, hangUp);
      assertThat(driver().await(task).code()).isEqualTo(9);
    } else {
      FakeLaunch task = launchIdle();
      assertThatThrownBy(() -> driver().signal(task, hangUp)).isInstanceOf(PluginException.class);
    }
  }

  @Test
  final void runsCommandsOrRefuses() throws Exception {
    FakeLaunch task = launch(idle(task().variable("WORD", "wörd")));
    Command command = shell("echo $WORD >&2; cat; exit 4");
    if (!has(Capability.EXEC)) {
      assertThatThrownBy(() -> driver().exec(task, command)).isInstanceOf(PluginException.class);
      return;
    }
    byte[] input = new byte[3 << 20];
    new Random(1).nextBytes(input);
    try (Execution execution = driver().exec(task, command)) {
      Future<Exit> exit = follow(execution);
      execution.write(input);
      execution.endInput();
      assertThat(exit.get().code()).isEqualTo(4);
    }
    assertThat(Arrays.mismatch(out.toByteArray(), input)).as("the first wrong byte").isEqualTo(-1);
    assertThat(err.toString(UTF_8)).isEqualTo("wörd\n");
  }

  @Test
  final void givesACommandATerminal() throws Exception {
    assumeTrue(has(Capability.EXEC), "the driver runs no commands");
    Command command = shell("read line; stty size >&2; cat; exit 2").onTerminal();
    try (Execution execution = driver().exec(launchIdle(), command)) {
      Future<Exit> exit = follow(execution);
      execution.resize(41, 97);
      execution.write("\n".getBytes(UTF_8));
      until(() -> out.toString(UTF_8).contains("41 97\r\n"));
      execution.endInput();
      assertThat(exit.get().code()).isEqualTo(2);
    }
  }

  @Test
  final void closingACommandKillsItAndSparesTheTask() throws Exception {
    assumeTrue(has(Capability.EXEC), "the driver runs no commands");
    FakeLaunch task = launchIdle();
    Future<Exit> cutShort;
    try (Execution execution = driver().exec(task, shell("echo $$; exec sleep 600"))) {
      cutShort = follow(execution);
      until(() -> out.toString(UTF_8).endsWith("\n"));
    }
    until(cutShort::isDone);
    String pid = out.toString(UTF_8).strip();
    Command watcher = shell("while kill -0 " + pid + "; do sleep 0.05; done; exit 6");
    try (Execution execution = driver().exec(task, watcher)) {
      assertThat(execution.await(out, err).code()).isEqualTo(6);
    }
  }

  @Test
  final void aCommandEndsWithItsTask() throws Exception {
    assumeTrue(has(Capability.EXEC), "the driver runs no commands");
    FakeLaunch task = launchIdle();
    try (Execution execution = driver().exec(task, shell("sleep 600"))) {
      Future<Exit> exit = follow(execution);
      driver().stop(task, Signal.TERM, LONG);
      driver().await(task);
      until(exit::isDone);
    }
    assertThatThrownBy(() -> driver().exec(task, shell("true")).close())
        .isInstanceOf(Exception.class);
  }

  @Test
  final void appliesMounts() throws Exception {
    assumeTrue(has(Capability.MOUNTS), "the driver cannot mount");
    Directory.of(data).createFolder("volume", 0777);
    Path volume = data.resolve("volume");
    FakeLaunch task =
        task().mount(Mount.of(volume, "/srv/open")).mount(Mount.of(volume, "/shut").readOnly());
    driver().await(launch(script(task, "echo a > /srv/open/a; cat /shut/a; echo b > /shut/b")));
    assertThat(log("stdout")).isEqualTo("a\n");
    assertThat(volume.resolve("a")).hasContent("a");
    assertThat(volume.resolve("b")).doesNotExist();
  }

  @Test
  final void showsATaskWithItsOwnRootItsThreeFolders() throws Exception {
    assumeTrue(has(Capability.OWN_ROOT), "the driver gives no root");
    driver()
        .await(launch(script(task(), "for f in alloc local secrets; do echo $f > /$f/f; done")));
    assertThat(allocation.resolve("alloc/f")).hasContent("alloc");
    assertThat(allocation.resolve("t/local/f")).hasContent("local");
    assertThat(allocation.resolve("t/secrets/f")).hasContent("secrets");
  }

  Duration patience() {
    return Duration.ofSeconds(30);
  }

  private Driver driver() {
    return Objects.requireNonNull(current);
  }

  private boolean has(Capability capability) {
    return driver().capabilities().contains(capability);
  }

  private void swap() throws Exception {
    if (current != null) {
      detach();
    }
    current = newDriver();
    if (current instanceof CommandDriver) {
      launchers.offerTo(context);
    }
    current.start(context);
  }

  private void detach() throws Exception {
    context.endThreads();
    driver().detach();
    launchers.detach();
  }

  private FakeLaunch task() {
    FakeLaunch task = new FakeLaunch(allocation);
    tasks.add(task);
    context.attempts().add(task.id());
    return task;
  }

  private FakeLaunch launch(FakeLaunch task) throws Exception {
    task.handle(driver().launch(task));
    return task;
  }

  private FakeLaunch launchIdle() throws Exception {
    FakeLaunch task = launch(idle(task()));
    until(() -> !storesOutput() || log("stdout").contains("ready\n"));
    return task;
  }

  private FakeLaunch launchUntilReady(String script) throws Exception {
    FakeLaunch task = launch(script(task(), script));
    until(() -> log("stdout").contains("ready\n"));
    return task;
  }

  private static Command shell(String script) {
    return Command.of(List.of("sh", "-c", script));
  }

  private Future<Exit> follow(Execution execution) {
    FutureTask<Exit> exit = new FutureTask<>(() -> execution.await(out, err));
    Thread.startVirtualThread(exit);
    return exit;
  }

  private String log(String stream) throws IOException {
    Path file = allocation.resolve("alloc/logs/t." + stream + ".0");
    return Files.exists(file) ? Files.readString(file) : "";
  }

  private static void until(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60))
        .until(condition);
  }
}
