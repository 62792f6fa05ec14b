package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
  public void aHookThatIsPublishedAsAServiceWrapsTheTask() {
    List<String> calls = new CopyOnWriteArrayList<>();
    register(TaskHookFactory.class, new Recorder(calls));

    awaitPhase(submit(JOB), Phase.COMPLETE);

    await("the hook's end", () -> calls.stream().filter("stop"::equals).findFirst());
    assertThat(calls).containsExactly("prestart", "exited", "stop");
  }

  private record Recorder(List<String> calls) implements TaskHookFactory {
    @Override
    public String name() {
      return "recorder";
    }

    @Override
    public TaskHook create(TaskContext context) {
      return new TaskHook() {
        @Override
        public Contribution prestart() {
          calls.add("prestart");
          return Contribution.NONE;
        }

        @Override
        public void exited(Exit exit) {
          calls.add("exited");
        }

        @Override
        public void stop() {
          calls.add("stop");
        }
      };
    }
  }
}
