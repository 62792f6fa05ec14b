package dev.davit.driver.ecs;

import static dev.davit.driver.ecs.EcsStub.error;
import static dev.davit.driver.ecs.EcsStub.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.TaskAddress;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class EcsDriverTest {
  private static final Duration WINDOW = Duration.ofMinutes(2);

  private final FakePluginContext context = new FakePluginContext(Path.of("unused"));
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private EcsStub ecs;
  private EcsDriver driver = new EcsDriver();

  @BeforeEach
  void start() throws Exception {
    ecs = new EcsStub();
    swapTo(ecs.settings());
  }

  @AfterEach
  void stop() throws Exception {
    threads.shutdownNow();
    threads.close();
    context.endThreads();
    driver.detach();
    ecs.close();
  }

  private void swapTo(Data settings) throws Exception {
    context.endThreads();
    driver.detach();
    context.settings(settings);
    driver = new EcsDriver();
    driver.start(context);
  }

  private static FakeLaunch task(String definition) {
    return EcsStub.defined(new FakeLaunch(Path.of("allocation")), definition);
  }

  private FakeLaunch launch(FakeLaunch task) throws Exception {
    task.handle(driver.launch(task));
    return task;
  }

  private static void until(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1))
        .until(condition);
  }

  private void awaitMorePolls() {
    int before = ecs.requests("DescribeTasks").size();
    until(() -> ecs.requests("DescribeTasks").size() > before + 2);
  }

  private static void assertFails(boolean recoverable, String message, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            PluginException.class, it -> assertThat(it.isRecoverable()).isEqualTo(recoverable));
  }

  @Test
  void takesNoWorkUntilItIsConfigured() throws Exception {
    assertThat(context.unavailable()).isEmpty();
    swapTo(json("{'enabled': true}"));
    assertThat(context.unavailable()).contains("not configured");
    swapTo(ecs.settings().with("enabled", false));
    assertThat(context.unavailable()).contains("enabled");
  }

  @ParameterizedTest
  @CsvSource({
    "cluster,",
    "region,",
    "region, Ohio!",
    "endpoint, localhost:5000",
    "endpoint, http://a b",
    "secret_access_key,",
    "poll_interval, 0s",
    "consistency_window, soon"
  })
  void aWrongSettingIsNamed(String key, String value) {
    assertFails(false, key, () -> swapTo(ecs.settings().with(key, value)));
  }

  @Test
  void aLaunchEndsOnceTheTaskRunsAndGivesEachContainerTheVariables() throws Exception {
    FakeLaunch task = launch(task("idle").variable("A", "\"é\"").variable("NOMAD_TASK_DIR", "/x"));

    assertThat(ecs.statuses()).containsExactly("RUNNING");
    assertThat(driver.address(task)).contains(TaskAddress.of(EcsStub.IP).advertised());
    assertThat(ecs.requests("RunTask").getFirst().block("overrides").blocks("containerOverrides"))
        .hasSize(2)
        .allSatisfy(
            container ->
                assertThat(container.blocks("environment"))
                    .map(it -> it.text("name") + "=" + it.text("value"))
                    .containsExactlyInAnyOrder("PATH=/usr/bin:/bin", "A=\"é\""));
  }

  @Test
  void theExitIsThatOfTheFirstEssentialContainerWithTheStopReason() throws Exception {
    assertThat(driver.await(launch(task("exit-3"))))
        .isEqualTo(
            Exit.withCode(3)
                .because("EssentialContainerExited; Essential container in task exited"));
    Exit starved = driver.await(launch(task("starved")));
    assertThat(starved.isOutOfMemory()).isTrue();
    assertThat(starved.message()).endsWith("app: OutOfMemoryError: Container killed");
  }

  @Test
  void aChosenContainerCountsEvenForANodeThatHasOnlyTheId() throws Exception {
    driver.await(launch(task("exit-1")));
    FakeLaunch task =
        task("").with("task", json("{'task_definition': 'exit-0', 'container': 'logger'}"));
    assertThat(driver.await(launch(task)).code()).isEqualTo(42);

    swapTo(ecs.settings());
    task.handle(Data.EMPTY);
    task.handle(driver.recover(task).orElseThrow());

    assertThat(driver.await(task).code()).isEqualTo(42);
    assertThat(driver.address(task).orElseThrow().ip()).isEqualTo(EcsStub.IP);
    assertFails(
        false,
        "no container \"db\", but logger, app",
        () ->
            launch(task("").with("task", json("{'task_definition': 'idle', 'container': 'db'}"))));
  }

  @Test
  void aStartThatIsThrottledOrLosesItsAnswerMakesOneTask() throws Exception {
    ecs.next("RunTask", _ -> error(400, "ThrottlingException"));
    ecs.next(
        "RunTask",
        usual -> {
          usual.get();
          return error(500, "ServerException");
        });

    FakeLaunch task = launch(task("idle"));

    assertThat(ecs.requests("RunTask")).hasSize(3);
    assertThat(ecs.statuses()).containsExactly("RUNNING");
    assertThat(task.reports().getFirst()).contains("ThrottlingException");
  }

  @Test
  void aSecondNodeThatLaunchesTheSameAttemptGetsTheSameTask() throws Exception {
    FakeLaunch task = launch(task("idle").variable("NOMAD_ALLOC_ID", "first"));
    swapTo(ecs.settings());

    assertThat(driver.launch(task.variable("NOMAD_ALLOC_ID", "second"))).isEqualTo(task.handle());
    assertThat(ecs.statuses()).hasSize(1);
  }

  @Test
  void aRefusedStartSaysWhyAndNeedsNoSearch() throws Exception {
    ecs.next("RunTask", _ -> error(400, "InvalidParameterException"));
    ecs.next(
        "RunTask",
        _ -> new EcsStub.Answer(200, json("{'failures': [{'reason': 'RESOURCE:CPU'}]}")));
    FakeLaunch invalid = task("idle");
    FakeLaunch unplaced = task("idle");
    FakeLaunch broken = task("no-image");

    assertFails(
        false, "RunTask with InvalidParameterException: as scripted", () -> launch(invalid));
    assertFails(true, "could not place the task: RESOURCE:CPU", () -> launch(unplaced));
    assertFails(true, "CannotPullContainerError", () -> launch(broken));

    for (FakeLaunch task : List.of(invalid, unplaced, broken)) {
      driver.destroy(task);
    }
    assertThat(ecs.requests("ListTasks")).isEmpty();
  }

  @Test
  void aStartThatFailedInDoubtIsStoppedOnceItShows() throws Exception {
    FakeLaunch task = task("idle");
    ecs.hide(true);
    ecs.next(
        "RunTask",
        usual -> {
          usual.get();
          context.advance(WINDOW);
          return error(503, "ServiceUnavailable");
        });
    assertFails(true, "ServiceUnavailable", () -> launch(task));
    assertFails(true, "may yet", () -> driver.destroy(task));

    ecs.hide(false);
    driver.destroy(task);

    assertThat(ecs.statuses()).containsExactly("STOPPED");
  }

  @Test
  void anAttemptCountsAsUnknownOnlyAfterTheWindow() throws Exception {
    FakeLaunch never = task("idle");
    assertFails(true, "may yet", () -> driver.recover(never));
    context.advance(WINDOW);
    ecs.next("ListTasks", _ -> error(500, "ServerException"));
    assertFails(true, "ServerException", () -> driver.recover(never));

    assertThat(driver.recover(never)).isEmpty();
  }

  @Test
  void aTaskThatIsNotShownCountsAsGoneOnlyAfterTheWindow() throws Exception {
    ecs.hide(true);
    Future<FakeLaunch> launching = threads.submit(() -> launch(task("idle")));
    awaitMorePolls();
    context.advance(WINDOW.minusSeconds(1));
    awaitMorePolls();
    ecs.hide(false);
    FakeLaunch task = launching.get();

    ecs.hide(true);
    Future<Exit> exit = threads.submit(() -> driver.await(task));
    awaitMorePolls();
    context.advance(WINDOW.minusSeconds(1));
    awaitMorePolls();
    assertThat(exit).isNotDone();

    context.advance(Duration.ofSeconds(1));
    assertThat(exit.get()).isEqualTo(Exit.lost("ECS no longer knows the task"));
    driver.destroy(task);
  }

  @Test
  void anErrorOrAnotherRegionIsNotTakenForAnEnd() throws Exception {
    FakeLaunch task = launch(task("idle"));
    ecs.next("DescribeTasks", _ -> error(400, "AccessDeniedException"));
    assertFails(true, "AccessDeniedException", () -> driver.await(task));

    swapTo(ecs.settings().with("region", "eu-west-1"));
    assertFails(true, "runs in us-east-1", () -> driver.recover(task));
  }

  @Test
  void manyTasksShareEachPollWhichBacksOffWhenThrottled() throws Exception {
    List<Future<FakeLaunch>> launches = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      launches.add(threads.submit(() -> launch(task("idle"))));
    }
    List<Future<Exit>> exits = new ArrayList<>();
    for (Future<FakeLaunch> launching : launches) {
      FakeLaunch task = launching.get();
      exits.add(threads.submit(() -> driver.await(task)));
    }
    until(() -> lastPolls(2).stream().sorted().toList().equals(List.of(20, 100)));

    List<Long> times = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ecs.next(
          "DescribeTasks",
          usual ->
              times.add(System.nanoTime()) && times.size() < 3
                  ? error(400, "ThrottlingException")
                  : usual.get());
    }
    FakeLaunch last = launches.getLast().get();
    driver.stop(last, Signal.TERM, Duration.ZERO);

    assertThat(exits.removeLast().get().code()).isEqualTo(143);
    awaitMorePolls();
    assertThat(exits).noneMatch(Future::isDone);
    assertThat(Duration.ofNanos(times.get(2) - times.get(1)))
        .isGreaterThanOrEqualTo(Duration.ofMillis(500));
  }

  private List<Integer> lastPolls(int count) {
    return ecs.requests("DescribeTasks").reversed().stream()
        .limit(count)
        .map(request -> request.texts("tasks").size())
        .toList();
  }
}
