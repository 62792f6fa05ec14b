package ${package};

import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;

/** Inherits the tests that every hook must pass. */
class ContractTest extends TaskHookContract {
  @Override
  protected TaskHookFactory newFactory() {
    return new RunIdHooks();
  }

  @Override
  protected void arrange(FakePluginContext node, FakeHookContext task) {
    task.withHook("${artifactId}", Data.EMPTY.with("variable", "RUN_ID"));
  }

  /** What a swap must leave as it is. */
  @Override
  protected Object effects() {
    return context().state();
  }
}
