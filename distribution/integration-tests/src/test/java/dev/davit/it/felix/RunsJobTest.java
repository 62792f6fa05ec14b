package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import org.junit.Test;

public class RunsJobTest extends FelixAgent {
  private static final String JOB =
      """
      job "greet" {
        type = "batch"
        group "g" {
          task "t" {
            driver = "raw_exec"
            config {
              command = "/bin/echo"
              args    = ["hello from", "${NOMAD_TASK_NAME}"]
            }
          }
        }
      }
      """;

  @Test
  public void theBundlesFindEachOtherAndRunAJob() throws Exception {
    AllocationStatus status = awaitPhase(submit(JOB), Phase.COMPLETE);

    assertThat(stdout(status, "t")).isEqualTo("hello from t\n");
    assertThat(eventTypes(status.tasks().get("t")))
        .containsExactly(
            EventTypes.RECEIVED, EventTypes.TASK_SETUP, EventTypes.STARTED, EventTypes.TERMINATED);
  }

  @Test
  public void theTimelineHasOnlyThePhasesThatHooksHaveMethodsFor() {
    AllocationStatus status = awaitPhase(submit(JOB), Phase.COMPLETE);

    assertThat(status.tasks().get("t").timings())
        .map(call -> call.plugin() + "." + call.phase())
        .containsSubsequence(
            "allocdir.prerun", "logs.prestart", "raw_exec.launch", "stats.poststart")
        .doesNotContain("stats.prestart", "logs.poststart", "logs.exited");
  }
}
