package dev.davit.hook.template;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.hook.template.inputs.FolderWatch;
import dev.davit.hook.template.inputs.TaskInputs;
import dev.davit.hook.template.inputs.Watches;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The {@code template} hook. Nothing of the engine is loaded until a task has a template. */
@Component(service = TaskHookFactory.class)
public final class TemplatePlugin implements TaskHookFactory {
  private static final long MOST_MB = 512;

  private volatile TaskInputs.@Nullable Shared node;

  @Override
  public String name() {
    return "template";
  }

  @Override
  public Stage stage() {
    return Stage.RENDER;
  }

  @Override
  public void start(PluginContext context) throws PluginException {
    double megabytes = context.settings().decimal("max_output_mb");
    if (megabytes <= 0 || megabytes > MOST_MB) {
      throw PluginException.fatal("max_output_mb must be above 0 and at most " + MOST_MB);
    }
    int limit = (int) (megabytes * (1 << 20));
    node = new TaskInputs.Shared(context, new Watches(context), new FolderWatch(context), limit);
  }

  @Override
  public void detach() throws IOException {
    TaskInputs.Shared started = node;
    if (started != null) {
      started.folders().close();
    }
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !task.data().blocks("template").isEmpty();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TemplateHook(Objects.requireNonNull(node), context);
  }
}
