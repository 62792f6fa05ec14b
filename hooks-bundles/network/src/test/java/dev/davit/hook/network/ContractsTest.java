package dev.davit.hook.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testing.Needs;
import dev.davit.testkit.AllocationHookContract;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;

/** In mode none, which changes nothing of the machine's own network. */
class ContractsTest {
  @Nested
  class OfTheGroup extends AllocationHookContract {
    @Override
    protected AllocationHookFactory newFactory() {
      return new NetworkPlugin();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext group) throws Exception {
      isolate(node, group);
    }

    @Override
    protected Object effects() {
      return context().shared(GroupNetwork.KEY);
    }

    @Override
    protected void assertUndone() {
      assertThat(node().stateDirectory().resolve("allocations/" + context().allocation().id()))
          .doesNotExist();
    }
  }

  @Nested
  class OfATask extends TaskHookContract {
    private AllocationHook group;

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) {
      isolate(node, task);
    }

    /** As in the core, the allocation's hook comes before its tasks'. */
    @Override
    protected TaskHookFactory newFactory() {
      NetworkPlugin plugin = new NetworkPlugin();
      return new TaskHookFactory() {
        @Override
        public String name() {
          return plugin.name();
        }

        @Override
        public void start(PluginContext node) throws Exception {
          plugin.start(node);
          group = plugin.create((AllocationContext) context());
          group.prerun();
        }

        @Override
        public TaskHook create(TaskContext task) {
          return plugin.create(task);
        }
      };
    }

    @Override
    protected void assertUndone() throws Exception {
      group.postrun();
    }
  }

  private static void isolate(FakePluginContext node, FakeHookContext group) {
    Needs.root();
    node.settings(Data.EMPTY.with("cni_config_dir", node.stateDirectory().toString()));
    group.withGroup("network", List.of(Map.of("mode", "none", "hostname", "web")));
  }
}
