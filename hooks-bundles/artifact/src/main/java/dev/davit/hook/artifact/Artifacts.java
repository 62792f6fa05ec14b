package dev.davit.hook.artifact;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The plugin. It loads none of its libraries until a task has an artifact. */
@Component(service = TaskHookFactory.class)
public final class Artifacts implements TaskHookFactory {
  static final String BLOCK = "artifact";

  private volatile @Nullable Workshop workshop;

  @Override
  public String name() {
    return "artifact";
  }

  @Override
  public Stage stage() {
    return Stage.RESOURCES;
  }

  @Override
  public Set<String> after() {
    return Set.of("dispatch", "volumes");
  }

  @Override
  public void start(PluginContext context) {
    Settings settings = Settings.read(context.settings(), System.getenv());
    workshop = new Workshop(context, settings, Addresses.guarded(settings.allowsLinkLocal()));
  }

  @Override
  public void recovered() throws IOException {
    Objects.requireNonNull(workshop).sweep();
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !task.data().blocks(BLOCK).isEmpty();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new ArtifactHook(context, Objects.requireNonNull(workshop));
  }
}
