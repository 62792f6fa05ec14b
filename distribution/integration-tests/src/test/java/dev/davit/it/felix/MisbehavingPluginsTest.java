package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.it.process.JobFiles;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.After;
import org.junit.Test;
import org.osgi.framework.ServiceRegistration;

/** Each test has a victim, which uses the bad plugin, and a bystander, which does not. */
public class MisbehavingPluginsTest extends ScriptedAgent {
  private volatile boolean over;

  @Override
  protected Map<String, String> options() {
    return Map.of("plugin.call_timeout", "2");
  }

  @After
  public void letThreadsEnd() {
    over = true;
  }

  @Test
  public void anErrorFailsOnlyItsTaskAndTheEventNamesTheBundle() {
    JobKey victim =
        victimOf(
            hook("bad")
                .on(
                    "prestart",
                    _ -> {
                      throw new NoClassDefFoundError("org/example/Gone");
                    }));

    assertThat(awaitEvent(victim, EventTypes.HOOK_FAILED))
        .contains("bad: ", "NoClassDefFoundError", "in bundle " + ownBundle());
    awaitPhase(victim, Phase.FAILED);
    bystanderRuns();
  }

  @Test
  public void aCallThatSpinsIsGivenUpAtItsDeadline() {
    JobKey victim = victimOf(hook("bad").on("poststart", _ -> spin()));

    bystanderRuns();
    assertThat(awaitEvent(victim, EventTypes.HOOK_FAILED))
        .contains("bad: no answer within 2s", ownBundle());
  }

  @Test
  public void aHookThatIgnoresInterruptionHoldsUpNeitherAStopNorItsOwnRemoval() {
    publish(driver());
    ServiceRegistration<?> bad = publish(hook("bad").on("prestart", _ -> hang()));
    JobKey victim = submit(job("victim", "", "t"));
    awaitCall("bad.prestart");

    service(Scheduler.class).stop(victim);
    awaitPhase(victim, Phase.COMPLETE);
    unregister(bad);

    assertThat(calls).doesNotContain("fake.launch");
    bystanderRuns();
  }

  @Test
  public void aHookThatCannotSayWhetherItAppliesIsLeftOutAndNotWaitedForAgain() {
    publish(driver());
    publish(
        hook("bad")
            .applyingTo(
                _ -> {
                  calls.add("asked");
                  hang();
                  return true;
                }));

    run(job("first", "", "t"));
    JobKey second = submit(job("second", "", "t"));

    assertThat(awaitEvent(second, EventTypes.HOOK_FAILED)).contains("left out", ownBundle());
    awaitPhase(second, Phase.RUNNING);
    assertThat(calls).containsOnlyOnce("asked").doesNotContain("bad.prestart");
  }

  @Test
  public void lentThreadsThatSpinOnEveryCoreStarveNobody() {
    int spinners = Runtime.getRuntime().availableProcessors() + 1;
    victimOf(
        hook("bad")
            .on(
                "poststart",
                hook -> {
                  for (int i = 0; i < spinners; i++) {
                    hook.spawn("spin", this::spin);
                  }
                }));
    awaitCall("bad.poststart");

    bystanderRuns();
  }

  @Test
  public void aDriverThatCannotWatchItsTaskLeavesItAloneAndIsAskedAgain() {
    ScriptedDriver driver =
        driver()
            .on(
                "await",
                _ -> {
                  throw new StackOverflowError();
                });
    publish(driver);
    JobKey victim = submit(job("victim", NO_SECOND_TRY, "t"));

    assertThat(awaitEvent(victim, EventTypes.DRIVER)).contains("StackOverflowError", ownBundle());
    bystanderRuns();
    driver.on("await", _ -> {});
    driver.end(driver.launches().getFirst(), 3);

    assertThat(awaitEvent(victim, EventTypes.TERMINATED)).isEqualTo("Exit code 3");
    assertThat(calls).containsOnlyOnce("fake.launch");
  }

  private JobKey victimOf(ScriptedHook hook) {
    publish(driver());
    publish(hook.onlyFor("victim"));
    return submit(job("victim", NO_SECOND_TRY, "t"));
  }

  private void bystanderRuns() {
    awaitPhase(submit(JobFiles.batch("true")), Phase.COMPLETE);
  }

  private String ownBundle() {
    return context.getBundle().getSymbolicName();
  }

  private void spin() {
    while (!over) {
      Thread.onSpinWait();
    }
  }

  private void hang() {
    while (!over) {
      Thread.interrupted();
      LockSupport.parkNanos(10_000_000);
    }
  }
}
