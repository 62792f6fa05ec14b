package dev.davit.lifecycle.machine;

import static dev.davit.lifecycle.machine.Specs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.store.Codec;
import dev.davit.store.Health;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class HealthWatchTest {
  private static Simulation deployed(String healthCheck, Data... tasks) {
    Map<String, Object> update =
        Map.of(
            "health_check",
            healthCheck,
            "min_healthy_time",
            Duration.ofSeconds(10),
            "healthy_deadline",
            Duration.ofSeconds(60));
    return new Simulation(Specs.of(Job.SERVICE, Data.of(Map.of("update", update)), List.of(tasks)))
        .settle();
  }

  /** Lets time pass, and gives the verdict by then. */
  private static Optional<Boolean> after(Simulation run, int seconds) {
    run.now = run.now.plusSeconds(seconds);
    Instant alarm = run.state.health().wakeAt();
    if (alarm != null && !alarm.isAfter(run.now)) {
      Work work = new Work(Work.ALLOCATION, Work.Kind.AWAIT_HEALTH, alarm.toEpochMilli());
      assertThat(run.state.work()).contains(work);
      run.apply(Work.ALLOCATION, new Input.Done(work));
    }
    return Optional.ofNullable(run.state.health().verdict()).map(Health::healthy);
  }

  @Test
  void aTroubleStandsUntilItsHookTakesItBack() {
    Simulation run =
        deployed("checks", task("t"))
            .apply(Work.ALLOCATION, new Input.Troubled("a", "One."))
            .apply(Work.ALLOCATION, new Input.Troubled("b", "Two."))
            .apply(Work.ALLOCATION, new Input.Troubled("a", ""));

    assertThat(run.state.health().troubles().values()).containsExactly("Two.");
  }

  @Test
  void tasksMustRunLongEnoughWithoutABreak() {
    Simulation run = deployed("checks", task("t").with("restart", Specs.restart(2, "fail")));
    assertThat(after(run, 9)).isEmpty();
    run.exit("t", 1).wake("t");
    assertThat(after(run, 9)).isEmpty();
    assertThat(after(run, 1)).contains(true);
    assertThat(after(run.exit("t", 1).wake("t").exit("t", 1), 0))
        .as("a verdict stands")
        .contains(true);
  }

  @Test
  void aFailedTaskIsUnhealthyAtOnceButAStoppedOneIsNotJudged() {
    assertThat(after(deployed("checks", task("t")).exit("t", 1), 0)).contains(false);
    assertThat(after(deployed("checks", task("t")).stop().settle().exit("t", 1), 100)).isEmpty();
  }

  @Test
  void aTaskThatAHookFailsIsNotSaidToHaveMissedTheDeadline() {
    Simulation run = deployed("checks", task("t")).apply("t", new Input.Kill("wrong", true));

    assertThat(after(run, 0)).contains(false);
    assertThat(run.events("t")).doesNotContain(EventTypes.UNHEALTHY);
  }

  @Test
  void tasksThatAreMeantToEndNeedNotRun() {
    Simulation run =
        deployed(
            "checks",
            task("t"),
            task("init", Task.PRESTART, false),
            task("last", Task.POSTSTOP, false));
    assertThat(after(run, 20)).isEmpty();
    assertThat(after(run.exit("init", 0), 10)).contains(true);
  }

  @Test
  void aFailingCheckHoldsHealthBackUntilTheDeadline() {
    Simulation run =
        deployed("checks", task("t")).apply(Work.ALLOCATION, new Input.Checked("c", false));
    assertThat(after(run, 59)).isEmpty();
    assertThat(after(run, 1)).contains(false);
    assertThat(run.events("t")).endsWith(EventTypes.UNHEALTHY);

    Simulation mended =
        deployed("checks", task("t")).apply(Work.ALLOCATION, new Input.Checked("c", false));
    after(mended, 30);
    mended.apply(Work.ALLOCATION, new Input.Checked("c", true));
    assertThat(after(mended, 9)).isEmpty();
    assertThat(after(mended, 1)).contains(true);
  }

  @Test
  void theJobCanLeaveOutChecksOrKeepTheVerdictForAUser() {
    assertThat(
            after(
                deployed("task_states", task("t"))
                    .apply(Work.ALLOCATION, new Input.Checked("c", false)),
                10))
        .contains(true);
    assertThat(after(deployed("manual", task("t")), 100)).isEmpty();
  }

  @Test
  void afterAnAgentRestartTheTasksMustBeFoundFirst() {
    Simulation run = deployed("checks", task("t"));
    run.state = Codec.decode(Codec.encode(run.state), AllocationState.class);
    run.now = run.now.plusSeconds(3600);
    run.apply(Work.ALLOCATION, new Input.Rebooted("boot"));
    assertThat(after(run, 20)).isEmpty();
    assertThat(after(run.apply("t", new Input.Adopted(Saved.NOTHING)), 9)).isEmpty();
    assertThat(after(run, 1)).contains(true);
  }
}
