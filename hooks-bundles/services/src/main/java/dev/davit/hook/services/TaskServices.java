package dev.davit.hook.services;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Lists a task's services while it runs, and restarts it as {@code check_restart} says. */
@Component(service = TaskHookFactory.class)
public final class TaskServices implements TaskHookFactory {
  static final String NAME = "services";

  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Stage stage() {
    return Stage.RUN;
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !task.data().blocks("service").isEmpty()
        || allocation.group().data().blocks("service").stream()
            .flatMap(service -> service.blocks("check").stream())
            .anyMatch(check -> check.has("check_restart"));
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new ServicesHook(context, Objects.requireNonNull(node));
  }
}
