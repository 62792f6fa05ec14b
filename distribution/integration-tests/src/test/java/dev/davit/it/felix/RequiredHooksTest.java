package dev.davit.it.felix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import java.util.List;
import org.junit.Test;

public class RequiredHooksTest extends ScriptedAgent {
  @Override
  protected List<String> requiredHooks() {
    return List.of("audit");
  }

  @Test
  public void noTaskStartsWithoutAHookThatTheOperatorRequires() {
    publish(driver());
    JobKey job = submit(job("j", "", "t"));

    assertThat(awaitEvent(job, EventTypes.WAITING_FOR_PLUGIN)).contains("\"audit\"");
    assertThat(calls).isEmpty();
    publish(hook("audit"));

    awaitPhase(job, Phase.RUNNING);
    assertThat(calls).startsWith("audit.prestart", "fake.launch");
  }
}
