package dev.davit.hook.identity;

import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.records.Changes;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

class IdentityContractTest extends TaskHookContract {
  private static final SigningKey KEY = SigningKey.generate(Instant.EPOCH, Instant.EPOCH);

  @Override
  protected TaskHookFactory newFactory() {
    return new IdentityPlugin();
  }

  @Override
  protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
    node.records()
        .commit(Changes.NONE.put("keys", Data.EMPTY.with("keys", List.of(KEY.toStored()))));
    task.with(
        "identity",
        List.of(
            Map.of(
                "name",
                "api",
                "env",
                true,
                "file",
                true,
                "ttl",
                Duration.ofHours(1),
                "change_mode",
                "restart")));
  }
}
