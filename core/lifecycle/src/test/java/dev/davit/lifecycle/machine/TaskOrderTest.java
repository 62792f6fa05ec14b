package dev.davit.lifecycle.machine;

import static dev.davit.lifecycle.machine.Specs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.store.AllocationStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskOrderTest {
  private final Simulation full =
      new Simulation(
          Specs.of(
              "batch",
              task("init", "prestart", false),
              task("proxy", "prestart", true),
              task("main"),
              task("warm", "poststart", false),
              task("report", "poststop", false)));

  @Test
  void tasksRunInTheirTurn() {
    assertThat(full.settle().wanting(Work.Kind.WATCH)).containsExactly("init", "proxy");
    assertThat(full.exit("init", 0).wanting(Work.Kind.WATCH))
        .containsExactly("proxy", "main", "warm");
    assertThat(full.exit("main", 0).wanting(Work.Kind.STOP)).isEmpty();
    assertThat(full.exit("warm", 0).wanting(Work.Kind.STOP)).containsExactly("proxy");
    assertThat(full.exit("proxy", 130).wanting(Work.Kind.WATCH)).containsExactly("report");
    assertThat(full.exit("report", 0).state.status()).isEqualTo(AllocationStatus.Phase.COMPLETE);
    assertThat(full.events("proxy")).endsWith("Main Tasks Dead", "Killing", "Terminated", "Killed");
    assertThat(full.state.phase()).isEqualTo(AllocationState.Phase.DONE);
  }

  @Test
  void aFailedPrestartTaskKeepsTheMainTaskFromStarting() {
    full.settle().exit("init", 7).exit("proxy", 0).exit("report", 0);

    assertThat(full.events("main")).containsExactly("Received", "Sibling Task Failed", "Killing");
    assertThat(full.state.task("main").history().failed()).isFalse();
    assertThat(full.state.status()).isEqualTo(AllocationStatus.Phase.FAILED);
  }

  @Test
  void theLeaderIsKilledFirstAndSidecarsLast() {
    Simulation run =
        new Simulation(
            Specs.of(
                "service",
                task("side", "prestart", true),
                task("a"),
                task("l").with("leader", true)));

    assertThat(run.settle().stop().settle().wanting(Work.Kind.STOP)).containsExactly("l");
    assertThat(run.exit("l", 1).wanting(Work.Kind.STOP)).containsExactly("a");
    assertThat(run.exit("a", 1).wanting(Work.Kind.STOP)).containsExactly("side");
    assertThat(run.exit("side", 1).state.status()).isEqualTo(AllocationStatus.Phase.COMPLETE);
  }

  @Test
  void hooksComeBeforeEachShutdownDelayAndTheSignalAfter() {
    Data delayed = task("t").with("shutdown_delay", Duration.ofSeconds(3));
    Data group = Data.EMPTY.with("shutdown_delay", Duration.ofSeconds(20));
    Simulation run = new Simulation(Specs.of("service", group, List.of(delayed))).settle();
    Instant began = run.now;

    run.stop().finish(Work.ALLOCATION, Work.Kind.PREKILL);
    assertThat(run.state.task("t").phase()).isEqualTo(TaskState.Phase.RUNNING);

    run.wake(Work.ALLOCATION);
    assertThat(run.state.task("t").wakeAt()).isEqualTo(began.plusSeconds(23));
  }

  @Test
  void aFailedSetupFailsEveryTaskAndStillTearsDown() {
    full.apply(Work.ALLOCATION, new Input.SetupFailed("no network"));

    assertThat(full.state.tasks().values()).allMatch(task -> task.history().failed());
    assertThat(full.wanting(Work.Kind.TEAR_DOWN)).hasSize(5);
    assertThat(full.settle().events("report")).containsExactly("Received", "Setup Failure");
    assertThat(full.state.phase()).isEqualTo(AllocationState.Phase.DONE);
  }

  @Test
  void aStopThatOvertakesALaunchStillKillsTheTask() {
    Simulation run = new Simulation(Specs.of("service", task("t")));
    run.finish(Work.ALLOCATION, Work.Kind.PREPARE).finish("t", Work.Kind.PREPARE).stop();

    assertThat(run.wanting(Work.Kind.LAUNCH)).isEmpty();
    assertThat(run.finish("t", Work.Kind.FIND).settle().wanting(Work.Kind.STOP))
        .containsExactly("t");
  }

  @Test
  void removalWaitsForOwedCleanupAndGivesPoststopTasksADeadline() {
    full.settle()
        .apply(Work.ALLOCATION, new Input.Remove())
        .settle()
        .exit("init", 0)
        .exit("proxy", 0);
    full.finish(Work.ALLOCATION, Work.Kind.AWAIT_DEADLINE).settle();
    assertThat(full.wanting(Work.Kind.KILL_NOW)).containsExactly("report");

    full.finish("report", Work.Kind.WATCH).finish("report", Work.Kind.CLEAN_UP);
    full.apply("report", new Input.Owed()).finish(Work.ALLOCATION, Work.Kind.TEAR_DOWN);
    assertThat(full.wanting(Work.Kind.DESTROY)).isEmpty();
    assertThat(full.settle().state.phase()).isEqualTo(AllocationState.Phase.GONE);
  }
}
