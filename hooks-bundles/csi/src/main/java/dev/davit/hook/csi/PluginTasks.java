package dev.davit.hook.csi;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.extension.Peer;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The csi-plugin hook. It gives a plugin's task its folders, and tells the csi hook of it. */
@Component(service = TaskHookFactory.class)
public final class PluginTasks implements TaskHookFactory {
  static final String SOCKET = "csi.sock";
  static final String ADD = "add-endpoint";
  static final String PROBE = "probe-endpoint";
  static final String REMOVE = "remove-endpoint";
  static final String BLOCK = "csi_plugin";

  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "csi-plugin";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Set<String> after() {
    return Set.of("volumes", "artifact", "devices");
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.data().has(BLOCK);
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new PluginTaskHook(
        context, Objects.requireNonNull(node).extension(Peer.class, Csi.NAME));
  }
}
