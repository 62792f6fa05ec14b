package dev.davit.lifecycle.machine;

import static dev.davit.lifecycle.machine.Specs.restart;
import static dev.davit.lifecycle.machine.Specs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.store.AllocationStatus;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RestartPolicyTest {
  private static Simulation running(String type, int attempts, String mode) {
    return new Simulation(Specs.of(type, task("t").with("restart", restart(attempts, mode))))
        .settle();
  }

  private static Duration delay(Simulation run) {
    return Duration.between(run.now, run.state.task("t").wakeAt());
  }

  @Test
  void failModeGivesUpAfterItsAttempts() {
    Simulation run = running("batch", 2, "fail");
    run.exit("t", 1).wake("t").exit("t", 1).wake("t").exit("t", 1);

    assertThat(run.state.status()).isEqualTo(AllocationStatus.Phase.FAILED);
    assertThat(run.state.task("t").history().restarts()).isEqualTo(2);
    assertThat(run.events("t")).endsWith("Started", "Terminated", "Not Restarting");
  }

  @Test
  void delayModeWaitsOutTheIntervalAndThenHasItsAttemptsBack() {
    Simulation run = running("service", 1, "delay");
    run.exit("t", 1);
    assertThat(delay(run)).isEqualTo(Duration.ofSeconds(10));

    run.wake("t").exit("t", 1);
    assertThat(delay(run)).isEqualTo(Duration.ofSeconds(590));

    run.wake("t");
    run.now = run.now.plusSeconds(1);
    run.exit("t", 1);
    assertThat(delay(run)).isEqualTo(Duration.ofSeconds(10));
  }

  @Test
  void jitterAddsLessThanAQuarter() {
    Simulation run = running("batch", 1, "fail");
    run.now = run.now.plusNanos(249_000);

    assertThat(delay(run.exit("t", 1))).isEqualTo(Duration.ofMillis(12_490));
  }

  @Test
  void successEndsABatchTaskButNotAService() {
    assertThat(running("batch", 1, "fail").exit("t", 0).state.status())
        .isEqualTo(AllocationStatus.Phase.COMPLETE);
    assertThat(running("service", 1, "fail").exit("t", 0).events("t")).endsWith("Restarting");
  }

  @Test
  void aRequestedRestartCostsNoAttempt() {
    Simulation run = running("service", 0, "fail");
    run.apply("t", new Input.Restart("asked", false)).settle().exit("t", 130);

    assertThat(delay(run)).isZero();
    assertThat(run.wake("t").events("t"))
        .endsWith("Restart Signaled", "Terminated", "Restarting", "Started");
  }

  @Test
  void aRestartAsFailureCostsOneEvenIfTheTaskExitsWell() {
    Simulation run = running("batch", 0, "fail");
    run.apply("t", new Input.Restart("unhealthy", true)).settle().exit("t", 0);

    assertThat(run.state.status()).isEqualTo(AllocationStatus.Phase.FAILED);
  }

  @Test
  void onlyARecoverableStartFailureIsRetried() {
    for (Failure.Severity severity : Failure.Severity.values()) {
      Simulation run =
          new Simulation(Specs.of("batch", task("t").with("restart", restart(3, "fail"))));
      run.finish(Work.ALLOCATION, Work.Kind.PREPARE)
          .apply("t", new Input.StartFailed(new Failure(EventTypes.HOOK_FAILED, "no", severity)))
          .settle();

      assertThat(run.events("t").getLast())
          .isEqualTo(
              switch (severity) {
                case RECOVERABLE -> "Restarting";
                case FATAL -> "Not Restarting";
                case KILLS_TASK -> "Killing";
              });
      assertThat(run.state.task("t").history().failed())
          .isEqualTo(severity != Failure.Severity.RECOVERABLE);
    }
  }

  @Test
  void aRebootCostsNoAttemptAndSetsTheAllocationUpAgain() {
    Simulation run = running("service", 0, "fail");
    run.apply(Work.ALLOCATION, new Input.Rebooted("next boot")).apply("t", new Input.Vanished());
    run.finish("t", Work.Kind.CLEAN_UP).finish("t", Work.Kind.SLEEP);

    assertThat(run.wanting(Work.Kind.PREPARE)).containsExactly(Work.ALLOCATION);
    assertThat(run.settle().state.task("t").running()).isTrue();
  }

  @Test
  void aRemoteTaskThatIsLetGoEndsWithNoExitAndNoFailure() {
    Simulation run = running("service", 0, "fail").stop().settle();
    run.apply("t", new Input.LetGo()).settle();

    assertThat(run.events("t")).containsExactly("Received", "Started", "Killing", "Detached");
    assertThat(run.state.task("t").finished()).isTrue();
    assertThat(run.state.task("t").history().failed()).isFalse();
  }

  @Test
  void aLaunchThatNeverHappenedIsRepeatedUnnoticed() {
    Simulation run = new Simulation(Specs.of("batch", task("t")));
    run.finish(Work.ALLOCATION, Work.Kind.PREPARE).finish("t", Work.Kind.PREPARE);
    run.apply("t", new Input.Vanished()).settle();

    assertThat(run.events("t")).containsExactly("Received", "Started");
    assertThat(run.state.task("t").run().attemptId()).isEqualTo("attempt-2");
  }
}
