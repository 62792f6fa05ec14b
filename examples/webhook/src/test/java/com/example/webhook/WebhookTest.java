package com.example.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WebhookTest extends TaskHookContract {
  @AutoClose final Receiver receiver = new Receiver();
  private Webhooks plugin;

  WebhookTest() throws Exception {}

  @Override
  protected TaskHookFactory newFactory() {
    plugin = new Webhooks();
    return plugin;
  }

  @Override
  protected void arrange(FakePluginContext node, FakeHookContext task) {
    task.withHook("webhook", on("start", "exit"));
  }

  @Test
  void reportsOnlyFailuresIfAsked() throws Exception {
    TaskHook hook = plugin.create(context().withHook("webhook", on("failure")));
    hook.prestart();
    hook.poststart();
    hook.exited(Exit.withCode(0));
    hook.exited(Exit.withCode(3));

    await().atMost(Duration.ofMinutes(1)).until(() -> !receiver.accepted.isEmpty());
    assertThat(receiver.accepted)
        .singleElement()
        .asString()
        .contains("\"exit_code\":3,", "\"text\":\"Task web of job.group[0] exited with 3 on ");
  }

  @Test
  void refusesAWrongBlockWithoutQuotingIt() {
    for (Data wrong :
        List.of(
            on("secret"),
            on("exit").with("url", "file:///secret"),
            on("exit").with("headers", Map.of("Authorization", "secret\r\nX: y")))) {
      assertThatThrownBy(plugin.create(context().withHook("webhook", wrong))::prestart)
          .isInstanceOf(PluginException.class)
          .hasMessageNotContaining("secret");
    }
  }

  private Data on(String... events) {
    return Data.EMPTY.with("url", receiver.url("/")).with("on", List.of(events));
  }
}
