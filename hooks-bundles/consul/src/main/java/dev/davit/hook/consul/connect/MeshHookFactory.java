package dev.davit.hook.consul.connect;

import dev.davit.api.Allocation;
import dev.davit.api.Node;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.hook.consul.client.Uplink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the factories of the mesh's task hooks share. */
abstract class MeshHookFactory implements TaskHookFactory {
  private final String name;
  private final Uplink uplink;
  private volatile @Nullable Node node;

  MeshHookFactory(String name, Uplink uplink) {
    this.name = name;
    this.uplink = uplink;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public Stage stage() {
    return Stage.RUN;
  }

  @Override
  public final void start(PluginContext context) {
    node = context.node();
  }

  @Override
  public final boolean appliesTo(Allocation allocation, Task task) {
    return task.data().has("kind")
        && Sidecars.serviceOf(allocation.group(), task).filter(this::appliesTo).isPresent();
  }

  /** To the task that is the proxy or the native member of this service. */
  abstract boolean appliesTo(Data service);

  final Member member(TaskContext task) {
    return new Member(task, Objects.requireNonNull(node), uplink);
  }
}
