package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.files.LogReader;
import dev.davit.testing.DockerServer;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The driver on a node, with the shared engine. */
@ExtendWith(SharedEngine.class)
@Timeout(180)
abstract class OnANode {
  @TempDir Path folder;
  FakePluginContext context;
  DockerDriver driver;

  private final List<FakeLaunch> tasks = new CopyOnWriteArrayList<>();

  /** The host's network is the engine's namespace, and costs no time to set up. */
  static FakeLaunch script(FakeLaunch task, String script) {
    return task.with("image", DockerServer.IMAGE)
        .with("network_mode", "host")
        .with("command", "sh")
        .with("args", List.of("-c", script));
  }

  static DockerServer engine() {
    return SharedEngine.server();
  }

  static void until(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(90))
        .until(condition);
  }

  @BeforeEach
  void startDriver() throws Exception {
    context = new FakePluginContext(Files.createDirectories(folder.resolve("state")));
    context.settings(Data.EMPTY.with("endpoint", engine().endpoint()));
    attach();
  }

  @AfterEach
  void leaveNothing() throws Exception {
    for (FakeLaunch task : tasks) {
      driver.destroy(task);
    }
    detach();
    assertThat(engine().containers()).isEmpty();
    assertThat(new StateFolder(context, StateFolder.ATTEMPTS).ids()).isEmpty();
  }

  void attach() throws Exception {
    driver = new DockerDriver();
    driver.start(context);
  }

  void detach() throws Exception {
    driver.detach();
    context.endThreads();
  }

  void configure(String key, Object value) throws Exception {
    detach();
    context.settings(context.settings().with(key, value));
    attach();
  }

  void swap(FakeLaunch running) throws Exception {
    detach();
    attach();
    running.handle(driver.recover(running).orElseThrow());
  }

  /** In an allocation of its own. */
  FakeLaunch task(String script) throws IOException {
    Path allocation = folder.resolve(UUID.randomUUID().toString());
    FakeLaunch.createFolders(allocation);
    return task(allocation, script);
  }

  FakeLaunch task(Path allocation, String script) {
    FakeLaunch task = script(new FakeLaunch(allocation), script);
    tasks.add(task);
    context.attempts().add(task.id());
    return task;
  }

  FakeLaunch launch(FakeLaunch task) throws Exception {
    task.handle(driver.launch(task));
    return task;
  }

  /** Gives the standard output of a task that succeeds. */
  String run(FakeLaunch task) throws Exception {
    Exit exit = driver.await(launch(task));
    driver.destroy(task);
    assertThat(exit.code()).as(log(task, "stderr")).isZero();
    return log(task, "stdout");
  }

  static Path local(FakeLaunch task, String name) {
    return task.taskDirectory().path().resolve("local").resolve(name);
  }

  static String log(FakeLaunch task, String stream) throws IOException {
    LogReader reader =
        LogReader.of(task.allocationDirectory(), task.shared(LogTarget.KEY).orElseThrow(), stream);
    ByteBuffer bytes = ByteBuffer.allocate((int) reader.available());
    while (bytes.hasRemaining()) {
      assertThat(reader.read(bytes)).isPositive();
    }
    return new String(bytes.array(), UTF_8);
  }
}
