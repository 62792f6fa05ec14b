package dev.davit.driver.ecs;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.TaskAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The {@code ecs} driver. It loads nothing of the SDK before it has a task. */
@Component(service = Driver.class)
public final class EcsDriver implements Driver {
  private static final String UNCONFIGURED =
      "it is not configured. Give the agent plugin \"ecs\" { config { cluster, region } }";

  private @Nullable PluginContext context;
  private @Nullable Settings settings;
  private @Nullable Tasks tasks;

  @Override
  public String name() {
    return "ecs";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.REMOTE, Capability.IMAGE);
  }

  @Override
  public synchronized void start(PluginContext given) throws PluginException {
    Data written = given.settings();
    context = given;
    settings = written.has("cluster") || written.has("region") ? Settings.of(written) : null;
    if (settings == null) {
      given.reportUnavailable(UNCONFIGURED);
    } else if (!written.flag("enabled")) {
      given.reportUnavailable("its setting \"enabled\" is false");
    }
  }

  @Override
  public synchronized void detach() {
    if (tasks != null) {
      tasks.close();
    }
    tasks = null;
    settings = null;
  }

  private synchronized Tasks tasks() throws PluginException {
    if (settings == null) {
      throw PluginException.recoverable("the ecs driver cannot reach ECS: " + UNCONFIGURED);
    }
    if (tasks == null) {
      tasks = new Tasks(settings, Objects.requireNonNull(context));
    }
    return tasks;
  }

  @Override
  public Data launch(Launch launch) throws PluginException, InterruptedException {
    return tasks().launch(launch).data();
  }

  @Override
  public Optional<Data> recover(Attempt attempt) throws PluginException {
    return tasks().find(attempt).map(Handle::data);
  }

  @Override
  public Exit await(Attempt attempt) throws PluginException, InterruptedException {
    return tasks().await(new Handle(attempt.handle()));
  }

  /** ECS has its own signal and timeout, in the task definition. */
  @Override
  public void stop(Attempt attempt, Signal signal, Duration timeout) throws PluginException {
    tasks().stop(new Handle(attempt.handle()));
  }

  @Override
  public void destroy(Attempt attempt) throws PluginException, InterruptedException {
    tasks().destroy(attempt);
  }

  @Override
  public Optional<TaskAddress> address(Attempt attempt)
      throws PluginException, InterruptedException {
    return tasks().onceStarted(new Handle(attempt.handle())).address();
  }
}
