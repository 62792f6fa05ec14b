package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Mount;
import dev.davit.api.hook.Contribution;
import dev.davit.lifecycle.LocalNode;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.AllocationStatus;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.Test;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** What hooks and drivers see of an agent that stops and comes back. */
public class ResumingTest extends ScriptedAgent {
  private static final SharedKey<Mount> NETWORK = SharedKey.of("test-network", Mount::new);

  @Test
  public void aRelaunchAfterTheAgentsRestartGetsAllThatTheFirstLaunchGot() {
    ScriptedDriver driver = publish(driver());
    Mount volume = Mount.of(Path.of("/volume"), "/data");
    Mount device = Mount.of(Path.of("/dev/null"), "/dev/thing");
    Mount network = Mount.of(Path.of("/run/namespace"), "/network");
    publish(allocationHook("outer").on("prerun", hook -> hook.share(NETWORK, network)));
    publish(
        hook("once").giving(Contribution.builder().variable("A", "1").mount(volume).doneForGood()));
    publish(hook("boot").giving(Contribution.builder().device(device).doneUntilReboot()));
    publish(hook("each").giving(Contribution.builder().variable("B", "2")));
    run(job("j", QUICK_RESTARTS + "network {\n port \"p\" {}\n}", "t"));
    Launch first = driver.launches().getFirst();

    restartAgent();
    driver.end(first, 1);

    awaitTrue("the relaunch", () -> driver.launches().size() == 2);
    Launch second = driver.launches().getLast();
    assertThat(second.environment().variables())
        .isEqualTo(first.environment().variables())
        .containsKeys("A", "B", "NOMAD_PORT_p", "NOMAD_SECRETS_DIR");
    assertThat(second.mounts()).containsExactly(volume);
    assertThat(second.devices()).containsExactly(device);
    assertThat(second.shared(NETWORK)).contains(network);
    assertThat(callsEndingIn("prerun")).hasSize(1);
    assertThat(callsEndingIn("prestart"))
        .containsExactly("boot.prestart", "each.prestart", "once.prestart", "each.prestart");
  }

  @Test
  public void aHookResumesFromWhatItSaved() {
    List<String> resumedWith = new CopyOnWriteArrayList<>();
    publish(driver());
    publish(
        hook("h")
            .on("prestart", hook -> hook.save(Data.EMPTY.with("lease", "abc")))
            .on("resume", hook -> resumedWith.add(hook.state().text("lease"))));
    run(job("j", "", "t"));

    restartAgent();

    awaitTrue("the resume", () -> resumedWith.equals(List.of("abc")));
    assertThat(calls).containsOnlyOnce("h.prestart", "fake.launch").doesNotContain("fake.stop");
  }

  @Test
  public void theNextAgentFinishesATeardownThatWasCutShort() throws Exception {
    ScriptedDriver driver = publish(driver());
    ScriptedHook hook = hook("h").on("stop", _ -> Script.blockUntilInterrupted());
    publish(hook);
    publish(allocationHook("outer"));
    AllocationStatus status = run(job("j", NO_SECOND_TRY, "t"));
    Path directory = local(status).directory().path();
    driver.end(driver.launches().getFirst(), 1);
    awaitCall("h.stop");

    stopAgent();
    assertThat(calls).doesNotContain("outer.postrun");
    hook.on("stop", _ -> {});
    startAgent();

    awaitCall("outer.postrun");
    assertThat(calls).containsOnlyOnce("fake.launch").containsSubsequence("h.stop", "h.stop");
    assertThat(Files.readString(Path.of("/proc/self/mounts"))).doesNotContain(directory.toString());
  }

  @Test
  public void aFailedTeardownIsOwedAcrossARestart() {
    publish(driver());
    ScriptedAllocationHook outer = allocationHook("outer").on("postrun", _ -> List.of().getFirst());
    publish(outer);
    JobKey job = submit(job("j", "", "t"));
    awaitPhase(job, Phase.RUNNING);
    service(Scheduler.class).purge(job);
    awaitCall("outer.postrun");

    stopAgent();
    outer.on("postrun", _ -> calls.add("paid"));
    startAgent();

    awaitTrue("the removal", () -> service(LocalNode.class).allocations().isEmpty());
    assertThat(calls).containsSubsequence("paid", "outer.destroy");
  }

  @Test
  public void withoutTheStoreSurvivorsAreAdoptedButNothingIsRelaunched() throws Exception {
    ScriptedDriver driver = publish(driver());
    AllocationStatus survivor = run(job("survivor", "", "t"));
    AllocationStatus casualty = run(job("casualty", QUICK_RESTARTS, "t"));
    awaitCalls("fake.await", 2);
    ServiceComponentRuntime components = service(ServiceComponentRuntime.class);
    ComponentDescriptionDTO store =
        components.getComponentDescriptionDTO(
            bundleNamed("dev.davit.store.sqlite"), "dev.davit.store.sqlite.SqliteStore");

    stopAgent();
    driver.end(driver.launches().getLast(), 1);
    components.disableComponent(store).getValue();
    try {
      startAgent();
      awaitCall("fake.destroy");
      // A restart by hand is heard, so the survivor is supervised; it too must wait to start again.
      local(survivor).restart("t");
      awaitCalls("fake.destroy", 2);
      assertThat(eventTypes(local(casualty).status().tasks().get("t")))
          .contains(EventTypes.TERMINATED, EventTypes.RESTARTING);
      assertThat(driver.launches()).hasSize(2);
    } finally {
      components.enableComponent(store).getValue();
    }

    awaitTrue("the relaunches", () -> driver.launches().size() == 4);
  }
}
