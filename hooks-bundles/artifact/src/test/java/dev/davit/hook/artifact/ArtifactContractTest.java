package dev.davit.hook.artifact;

import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.util.List;
import org.junit.jupiter.api.AfterAll;

class ArtifactContractTest extends TaskHookContract {
  private static final Web WEB = new Web();
  private static final String URL = WEB.serve("/file", "content");

  @Override
  protected TaskHookFactory newFactory() {
    return new Artifacts();
  }

  @Override
  protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
    Data.Builder settings = Data.builder().put("retries", 0).put("retry_delay", "0");
    List.of("http_read", "git", "s3", "idle")
        .forEach(name -> settings.put(name + "_timeout", "2m"));
    List.of("http_max_size", "decompression_size_limit", "cache_size")
        .forEach(name -> settings.put(name, "10MB"));
    node.settings(settings.build());
    task.with("artifact", List.of(OnANode.artifact(URL)));
  }

  @AfterAll
  static void closeServer() {
    WEB.close();
  }
}
