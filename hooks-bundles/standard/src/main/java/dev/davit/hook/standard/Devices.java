package dev.davit.hook.standard;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedDevice;
import dev.davit.api.Device;
import dev.davit.api.PluginContext;
import dev.davit.api.extension.DeviceProvider;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Asks the providers of the devices that placement gave to a task how to hand them over. */
@Component(service = TaskHookFactory.class)
public final class Devices implements TaskHookFactory {
  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "devices";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Set<String> after() {
    return Set.of("volumes", "artifact");
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !byProvider(allocation, task).isEmpty();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws Exception {
        Contribution.Builder all = Contribution.builder();
        for (var held : byProvider(context.allocation(), context.task()).entrySet()) {
          Contribution given =
              Objects.requireNonNull(node, "devices has not been started")
                  .extension(DeviceProvider.class, held.getKey())
                  .reserve(held.getValue());
          given.variables().forEach(all::variable);
          given.mounts().forEach(all::mount);
          given.devices().forEach(all::device);
        }
        return all.build();
      }
    };
  }

  private static Map<String, List<Device>> byProvider(Allocation allocation, Task task) {
    Map<String, List<Device>> devices = new TreeMap<>();
    for (AssignedDevice held : allocation.devices()) {
      if (held.task().equals(task.name())) {
        devices.computeIfAbsent(held.provider(), _ -> new ArrayList<>()).add(held.device());
      }
    }
    return devices;
  }
}
