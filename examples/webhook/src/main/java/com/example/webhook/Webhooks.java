package com.example.webhook;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The plugin. It owns the outbox, since a task's last message must outlive the task's hook. */
@Component(service = TaskHookFactory.class)
public final class Webhooks implements TaskHookFactory {
  private volatile @Nullable PluginContext plugin;
  private volatile @Nullable Outbox outbox;

  @Override
  public String name() {
    return "webhook";
  }

  @Override
  public void start(PluginContext context) throws IOException {
    Outbox started = new Outbox(context);
    context.spawn("deliver", started::deliverForEver);
    plugin = context;
    outbox = started;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.hookConfig(name()).or(() -> allocation.group().hookConfig(name())).isPresent();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new Webhook(Objects.requireNonNull(plugin), context, Objects.requireNonNull(outbox));
  }
}
