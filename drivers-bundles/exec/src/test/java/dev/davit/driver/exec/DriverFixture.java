package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A started driver with the real shim, in a folder whose path fits no socket address. */
@Timeout(120)
abstract class DriverFixture {
  /** The tag of the tests that are left out of the unprivileged run. */
  static final String ROOT = "root";

  private final List<FakeLaunch> tasks = new ArrayList<>();
  @TempDir Path temporary;
  Path allocation;
  Path taskFolder;
  Path logs;
  Path state;
  FakePluginContext context;
  ShimDriver driver;

  Cgroups cgroups() {
    return Cgroups.beneathOwn();
  }

  ShimDriver newDriver() {
    Cgroups cgroups = cgroups();
    return new RawExecDriver(() -> cgroups);
  }

  @BeforeEach
  void startDriver() throws IOException {
    Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwxr-xr-x"));
    useDataFolder(temporary.resolve("my dätä 日本 " + "x".repeat(150)));
  }

  void useDataFolder(Path data) throws IOException {
    state = Files.createDirectories(data.resolve("state"));
    context = new FakePluginContext(state);
    context.settings(Data.EMPTY.with("enabled", true));
    allocation = data.resolve("allocation");
    FakeLaunch.createFolders(allocation);
    taskFolder = allocation.resolve("t");
    logs = allocation.resolve("alloc/logs");
    swap();
  }

  @AfterEach
  void destroyAllAndFindNothingLeft() throws Exception {
    if (driver == null) {
      return;
    }
    for (FakeLaunch task : tasks) {
      driver.destroy(task);
      assertThat(cgroupsOf(task)).isEmpty();
    }
    tasks.clear();
    assertThat(state.resolve("attempts")).isEmptyDirectory();
  }

  /** Replaces the driver, as a swap or an agent restart does. */
  void swap() throws IOException {
    if (driver != null) {
      driver.detach();
    }
    driver = newDriver();
    driver.start(context);
  }

  FakeLaunch command(String command, String... args) {
    FakeLaunch task =
        new FakeLaunch(allocation).with("command", command).with("args", List.of(args));
    tasks.add(task);
    context.attempts().add(task.id());
    return task;
  }

  FakeLaunch shell(String script) {
    return command("/bin/sh", "-c", script);
  }

  FakeLaunch launch(FakeLaunch task) throws Exception {
    task.handle(driver.launch(task));
    return task;
  }

  /** Launches a script that prints "ready" when it is. */
  FakeLaunch launchUntilReady(String script) throws Exception {
    FakeLaunch task = launch(shell(script));
    until(() -> stdout().contains("ready\n"));
    return task;
  }

  Exit run(FakeLaunch task) throws Exception {
    return driver.await(launch(task));
  }

  String outputOf(FakeLaunch task) throws Exception {
    int before = Files.exists(logs.resolve("t.stdout.0")) ? stdout().length() : 0;
    assertThat(run(task)).as(() -> log("t.stderr.0")).isEqualTo(Exit.withCode(0));
    return stdout().substring(before);
  }

  void assertFatal(FakeLaunch task, String... words) {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> launch(task))
        .withMessageContainingAll(words)
        .matches(failure -> !failure.isRecoverable());
  }

  /** Returns once the wait is blocked on the shim. */
  FutureTask<Exit> awaitInBackground(FakeLaunch task) {
    FutureTask<Exit> exit = new FutureTask<>(() -> driver.await(task));
    Thread waiter = Thread.startVirtualThread(exit);
    until(() -> waiter.getState() == Thread.State.WAITING);
    return exit;
  }

  Path fileOf(FakeLaunch task, String suffix) {
    return state.resolve("attempts").resolve(task.id() + suffix);
  }

  String stdout() {
    return log("t.stdout.0");
  }

  String log(String name) {
    try {
      return Files.readString(logs.resolve(name));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  /** Looks in every hierarchy, whatever the driver recorded. */
  List<Path> cgroupsOf(FakeLaunch task) {
    String parent = context.settings().text("cgroup_parent");
    return Stream.of("", "freezer", "memory", "cpu", "cpuset", "pids")
        .flatMap(controller -> Cgroups.base(controller, parent).stream())
        // Under v2, the agent may have moved one level down.
        .flatMap(base -> Stream.of(base, base.getParent()))
        .map(base -> Cgroups.beneath(base, parent).resolve(Cgroups.nameFor(task.id())))
        .filter(Files::exists)
        .distinct()
        .toList();
  }

  static long pid(FakeLaunch task) {
    return Long.parseLong(task.handle().text("task"));
  }

  static long shimPid(FakeLaunch task) {
    return Long.parseLong(task.handle().text("pid"));
  }

  static boolean isAlive(long pid) {
    return LinuxProcess.of(pid).filter(LinuxProcess::alive).isPresent();
  }

  static void killShim(FakeLaunch task) {
    LinuxProcess.of(shimPid(task)).orElseThrow().kill();
  }

  static void until(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(60))
        .until(condition);
  }

  static void host(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
  }
}
