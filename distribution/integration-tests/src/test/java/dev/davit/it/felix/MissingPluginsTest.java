package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.it.process.JobFiles;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import dev.davit.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;
import org.osgi.framework.Bundle;

public class MissingPluginsTest extends ScriptedAgent {
  @Test
  public void aJobThatIsSubmittedWhileAHookIsStoppedWaitsAndThenRunsWithIt() throws Exception {
    Bundle hooks = bundleNamed("dev.davit.hook.standard");
    hooks.stop();

    JobKey job = submit(JobFiles.batch("test -d \"$NOMAD_TASK_DIR\" && echo prepared"));

    awaitTrue("the reason", () -> reasonToWait(job).contains("allocdir"));
    hooks.start();
    assertThat(stdout(awaitPhase(job, Phase.COMPLETE), "t")).isEqualTo("prepared\n");
  }

  @Test
  public void aTaskOutlivesItsDriversBundleAndItsExitCodeIsLearntAfterwards() throws Exception {
    Path gate = dataDir.resolve("gate");
    JobKey job =
        submit(
            JobFiles.batch("until [ -e %s ]; do sleep 0.05; done; rm %<s; exit 7".formatted(gate)));
    awaitPhase(job, Phase.RUNNING);
    Bundle driver = bundleNamed("dev.davit.driver.exec");

    driver.stop();
    assertThat(awaitEvent(job, EventTypes.WAITING_FOR_PLUGIN)).contains("raw_exec");
    Files.createFile(gate);
    awaitTrue("the task's end", () -> !Files.exists(gate));
    driver.start();

    assertThat(awaitEvent(job, EventTypes.TERMINATED)).isEqualTo("Exit code 7");
  }

  @Test
  public void aNewHookAppliesFromATasksNextStart() throws Exception {
    publish(driver());
    AllocationStatus status = run(job("j", "", "t"));
    awaitCall("fake.await");
    publish(hook("late"));

    local(status).restart("t");

    awaitCall("late.poststart");
    assertThat(calls.stream().filter(call -> call.startsWith("late.")))
        .containsExactly("late.prestart", "late.poststart");
  }

  /** A job may wait to be placed, or on the node. */
  private String reasonToWait(JobKey job) {
    return service(Store.class).state().unplaced(job) + " " + statuses(job);
  }
}
