package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.AssignedDevice;
import dev.davit.api.data.Data;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.testkit.AllocationHookContract;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import dev.davit.testkit.TaskHookContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class ContractsTest {
  @Nested
  class OfAllocDir extends AllocationHookContract {
    @Override
    protected AllocationHookFactory newFactory() {
      return new AllocDir();
    }

    @Override
    protected void assertUndone() {
      assertThat(context().allocationDirectory().path()).doesNotExist();
    }
  }

  @Nested
  class OfValidate extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Validate();
    }
  }

  @Nested
  class OfTaskDir extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new TaskDir();
    }

    @Override
    protected void assertUndone() {
      assertThat(context().taskDirectory().path().resolve("secrets")).doesNotExist();
    }
  }

  @Nested
  class OfLogs extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Logs();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
      task.with("logs", Map.of("max_files", 1, "max_file_size", 1));
    }
  }

  @Nested
  class OfStats extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Stats();
    }
  }

  @Nested
  class OfDispatch extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Dispatch();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
      task.with("dispatch_payload", Map.of("file", "input"));
    }
  }

  @Nested
  class OfVolumes extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Volumes();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
      Map<String, String> volume = Map.of("path", node.stateDirectory().toString());
      node.settings(Data.EMPTY.with("host_volume", Map.of("data", volume)));
      task.volumes().add(Data.of(Map.of("name", "v", "source", "data")));
      task.with("volume_mount", List.of(Map.of("volume", "v", "destination", "/data")));
    }
  }

  @Nested
  class OfDevices extends TaskHookContract {
    @Override
    protected TaskHookFactory newFactory() {
      return new Devices();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext task) throws Exception {
      node.settings(
          Data.EMPTY.with(
              "host_device", Map.of("acme/tape/t1", Map.of("paths", List.of("/dev/zero")))));
      HostDevices provider = new HostDevices();
      provider.start(node);
      node.offer(provider.name(), provider);
      task.devices()
          .add(AssignedDevice.of(provider.name(), node.reportedDevices().getFirst(), "web"));
    }
  }

  @Nested
  class OfMigrate extends AllocationHookContract {
    @Override
    protected AllocationHookFactory newFactory() {
      return new Migrate();
    }

    @Override
    protected void arrange(FakePluginContext node, FakeHookContext group) throws Exception {
      Path old = node.stateDirectory().resolve("old");
      Files.createDirectories(old.resolve("alloc/data/rows"));
      node.holdAllocation("old", old);
      group.replacing("old", node.node().id()).withGroup("ephemeral_disk", Map.of("sticky", true));
    }
  }
}
