package dev.davit.hook.services;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.api.services.Check;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Runs script checks inside their task, and reports them to the service's registry. */
@Component(service = TaskHookFactory.class)
public final class ScriptChecks implements TaskHookFactory {
  private volatile @Nullable PluginContext node;

  @Override
  public String name() {
    return "script-checks";
  }

  @Override
  public Stage stage() {
    return Stage.RUN;
  }

  @Override
  public Set<String> after() {
    return Set.of(TaskServices.NAME);
  }

  @Override
  public void start(PluginContext context) {
    node = context;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return Stream.of(task.data(), allocation.group().data())
        .flatMap(owner -> owner.blocks("service").stream())
        .flatMap(service -> service.blocks("check").stream())
        .anyMatch(check -> check.text("type").equalsIgnoreCase(Check.SCRIPT));
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new ScriptsHook(context, Objects.requireNonNull(node));
  }
}
