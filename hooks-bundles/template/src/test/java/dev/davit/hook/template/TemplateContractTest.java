package dev.davit.hook.template;

import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.util.List;

class TemplateContractTest extends TaskHookContract {
  @Override
  protected TaskHookFactory newFactory() {
    return new TemplatePlugin();
  }

  @Override
  protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
    node.settings(Data.EMPTY.with("max_output_mb", 1));
    task.with("template", List.of(Rig.template("local/sum", "{{ add 1 2 }}", "restart")));
  }
}
