package ${package};

import dev.davit.api.Allocation;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import org.osgi.service.component.annotations.Component;

/** The plugin. It makes a hook for each task that asks for one, or whose group does. */
@Component(service = TaskHookFactory.class)
public final class RunIdHooks implements TaskHookFactory {
  @Override
  public String name() {
    return "${artifactId}";
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.hookConfig(name()).or(() -> allocation.group().hookConfig(name())).isPresent();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new RunIdHook(context);
  }
}
