package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import dev.davit.store.TaskStatus;
import java.util.concurrent.CountDownLatch;
import org.junit.Test;
import org.osgi.framework.ServiceRegistration;

/** Stops and failures that come before a task has started. */
public class StoppingTest extends ScriptedAgent {
  private final CountDownLatch interrupted = new CountDownLatch(1);

  @Test
  public void aStopBeforeTheFirstPrestartHookStartsNothing() {
    publish(allocationHook("outer").on("prerun", _ -> swallowInterruption()));
    publish(hook("first"));

    stopDuring("outer.prerun");

    assertThat(callsEndingIn("prestart")).isEmpty();
    assertThat(calls).contains("first.stop");
  }

  @Test
  public void aStopCancelsABlockedPrestartHookEvenIfThatThenClaimsSuccess() {
    publish(allocationHook("outer"));
    publish(hook("first").on("prestart", _ -> swallowInterruption()));
    publish(hook("second"));

    stopDuring("first.prestart");

    assertThat(calls).doesNotContain("second.prestart").contains("first.stop", "second.stop");
  }

  @Test
  public void aStopBetweenPrestartHooksSkipsTheRest() {
    publish(driver());
    publish(allocationHook("outer"));
    ServiceRegistration<?> needed = publish(hook("second"));
    publish(hook("first").on("prestart", _ -> unregister(needed)));
    JobKey job = submit(job("j", "hook \"second\" {}", "t"));
    awaitEvent(job, EventTypes.WAITING_FOR_PLUGIN);

    service(Scheduler.class).stop(job);
    awaitPhase(job, Phase.COMPLETE);
    publish(hook("second"));

    awaitCall("second.stop");
    assertThat(calls).doesNotContain("second.prestart", "fake.launch");
  }

  @Test
  public void aFailedAllocationHookFailsEveryTaskAndALaterAgentStartsNone() {
    publish(driver());
    publish(hook("inner"));
    ServiceRegistration<?> broken =
        publish(
            allocationHook("outer")
                .on(
                    "prerun",
                    _ -> {
                      throw PluginException.fatal("no network");
                    }));
    JobKey job = submit(job("j", NO_SECOND_TRY, "t", "u"));

    AllocationStatus status = awaitPhase(job, Phase.FAILED);

    assertThat(status.tasks().values()).hasSize(2).allMatch(TaskStatus::failed);
    assertThat(awaitEvent(job, EventTypes.SETUP_FAILURE)).contains("outer: no network");
    awaitCall("outer.postrun");
    assertThat(callsEndingIn("stop")).hasSize(2);

    unregister(broken);
    publish(allocationHook("outer"));
    restartAgent();
    // A later job's start shows that the agent has dealt with what it found.
    run(job("later", "", "t"));
    assertThat(callsEndingIn("launch")).hasSize(1);
    assertThat(statuses(job)).extracting(AllocationStatus::phase).containsExactly(Phase.FAILED);
  }

  private void swallowInterruption() {
    try {
      Script.blockUntilInterrupted();
    } catch (InterruptedException _) {
      interrupted.countDown();
    }
  }

  private void stopDuring(String call) {
    publish(driver());
    JobKey job = submit(job("j", "", "t"));
    awaitCall(call);

    service(Scheduler.class).stop(job);

    TaskStatus task = awaitPhase(job, Phase.COMPLETE).tasks().get("t");
    awaitCall("outer.postrun");
    awaitTrue("the interruption", () -> interrupted.getCount() == 0);
    assertThat(eventTypes(task)).contains(EventTypes.KILLING).doesNotContain(EventTypes.STARTED);
    assertThat(calls).doesNotContain("fake.launch");
  }
}
