package dev.davit.hook.services;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.AllocationHookContract;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.util.List;
import org.junit.jupiter.api.Nested;

class ContractsTest {
  private final FakeRegistry registry = new FakeRegistry();

  @Nested
  class OfATasksServices extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new TaskServices();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext context) {
      node.offer("nomad", registry);
      context.with("service", List.of(Samples.service("a")));
    }

    @Override
    protected Object effects() {
      return registry.services();
    }

    @Override
    protected void assertUndone() {
      assertThat(registry.names()).isEmpty();
    }
  }

  @Nested
  class OfAGroupsServices extends AllocationHookContract {
    @Override
    protected AllocationHookFactory newFactory() {
      return new GroupServices();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext context) {
      node.offer("nomad", registry);
      context.withGroup("service", List.of(Samples.service("a")));
    }

    @Override
    protected Object effects() {
      return registry.services();
    }

    @Override
    protected void assertUndone() {
      assertThat(registry.names()).isEmpty();
    }
  }

  @Nested
  class OfScriptChecks extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new ScriptChecks();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext context) {
      node.offer("nomad", registry);
      context.with("service", List.of(Samples.service("a", Samples.script("true"))));
    }
  }
}
