package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.Test;

public class HookPhasesTest extends ScriptedAgent {
  @Test
  public void hooksRunByStageThenOrderThenNameAndAreTornDownInReverse() {
    publish(driver());
    publish(allocationHook("outer"));
    publish(hook("a").following("c"));
    publish(hook("c"));
    publish(hook("z").in(Stage.CREDENTIALS));
    JobKey job = submit(job("j", "", "t"));
    awaitCall("fake.await");

    service(Scheduler.class).stop(job);

    awaitCall("outer.postrun");
    assertThat(String.join(" ", calls).replace(" fake.await", ""))
        .isEqualTo(
            """
            outer.prerun z.prestart c.prestart a.prestart fake.launch \
            z.poststart c.poststart a.poststart \
            outer.preKill a.preKill c.preKill z.preKill fake.stop \
            a.exited c.exited z.exited fake.destroy a.stop c.stop z.stop outer.postrun\
            """);
  }

  @Test
  public void aRecoverableErrorInPrestartGoesToTheRestartPolicy() {
    publish(driver());
    publish(
        hook("flaky")
            .on(
                "prestart",
                _ -> {
                  if (callsEndingIn("prestart").size() < 3) {
                    throw PluginException.recoverable("not yet");
                  }
                }));
    JobKey job = submit(job("j", QUICK_RESTARTS, "t"));

    assertThat(awaitPhase(job, Phase.RUNNING).tasks().get("t").restarts()).isEqualTo(2);
    assertThat(awaitEvent(job, EventTypes.HOOK_FAILED)).isEqualTo("flaky: not yet");
  }

  @Test
  public void anErrorAfterTheStartIsReportedAndStopsNeitherTheTaskNorLaterHooks() {
    publish(driver());
    publish(hook("a").on("poststart", _ -> Integer.parseInt("one")));
    publish(hook("b"));
    JobKey job = submit(job("j", "", "t"));

    assertThat(awaitEvent(job, EventTypes.HOOK_FAILED)).contains("a: ", "\"one\"");
    awaitCall("fake.await");
    assertThat(calls).contains("b.poststart").doesNotContain("fake.stop");
  }

  @Test
  public void twoHooksThatMountAtOnePathAreBothNamed() {
    publish(driver());
    publish(hook("a").giving(Contribution.builder().mount(Mount.of(Path.of("/a"), "/data"))));
    publish(hook("b").giving(Contribution.builder().mount(Mount.of(Path.of("/b"), "/data"))));

    AllocationStatus status = awaitPhase(submit(job("j", NO_SECOND_TRY, "t")), Phase.FAILED);

    assertThat(status.tasks().get("t").events())
        .anyMatch(event -> event.message().matches(".*\\ba\\b.*\\bb\\b.*/data.*"));
    assertThat(calls).doesNotContain("fake.launch");
  }

  @Test
  public void hostPortsReachTheTaskAsVariables() {
    ScriptedDriver driver = publish(driver());
    run(job("j", "network {\n port \"fixed\" { static = 18080 }\n port \"any\" {}\n}", "t"));

    Map<String, String> variables = driver.launches().getFirst().environment().variables();

    assertThat(variables)
        .containsEntry("NOMAD_PORT_fixed", "18080")
        .containsEntry("NOMAD_ADDR_any", "127.0.0.1:" + variables.get("NOMAD_PORT_any"));
    assertThat(Integer.parseInt(variables.get("NOMAD_PORT_any"))).isBetween(20000, 32000);
  }

  @Test
  public void aRestartWaitsOutTheShutdownDelayBetweenPreKillAndTheSignal() throws Exception {
    Map<String, Instant> times = new ConcurrentHashMap<>();
    publish(driver().on("stop", _ -> times.putIfAbsent("signal", Instant.now())));
    publish(hook("h").on("preKill", _ -> times.putIfAbsent("preKill", Instant.now())));
    publish(allocationHook("outer"));
    AllocationStatus status = run(job("j", "shutdown_delay = \"300ms\"\n" + NO_SECOND_TRY, "t"));

    local(status).restart("t");

    awaitCalls("fake.launch", 2);
    assertThat(calls).containsSubsequence("outer.preTaskRestart", "h.preKill", "fake.stop");
    assertThat(times.get("signal")).isAfterOrEqualTo(times.get("preKill").plusMillis(300));
  }
}
