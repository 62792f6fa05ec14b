package dev.davit.driver.docker;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.driver.Usage;
import dev.davit.api.extension.NetworkHolder;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Runs tasks as containers of a Docker engine. */
@Component(service = Driver.class)
public final class DockerDriver implements Driver, NetworkHolder {
  private volatile @Nullable Session session;

  @Override
  public String name() {
    return "docker";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(
        Capability.SIGNALS,
        Capability.EXEC,
        Capability.MOUNTS,
        Capability.OWN_ROOT,
        Capability.IMAGE);
  }

  @Override
  public Signal stopSignal() {
    return Signal.TERM;
  }

  @Override
  public void start(PluginContext context) throws PluginException {
    try {
      Session started = new Session(context, Settings.of(context.settings(), System.getenv()));
      session = started;
      EngineWatch.start(started);
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal("in plugin \"docker\", " + mistake.getMessage());
    }
  }

  @Override
  public void recovered() {
    session().recovered();
  }

  @Override
  public void detach() throws InterruptedException {
    Session last = session;
    session = null;
    if (last != null) {
      last.detach();
    }
  }

  @Override
  public Data launch(Launch launch) throws PluginException, InterruptedException {
    return session().launcher().launch(launch);
  }

  @Override
  public Optional<Data> recover(Attempt attempt) throws IOException, InterruptedException {
    return session().containers().recover(attempt);
  }

  @Override
  public Exit await(Attempt attempt) throws IOException, InterruptedException {
    return session().containers().await(attempt);
  }

  @Override
  public void stop(Attempt attempt, Signal signal, Duration timeout)
      throws IOException, InterruptedException {
    session().containers().stop(attempt, signal, timeout);
  }

  @Override
  public void signal(Attempt attempt, Signal signal) throws IOException, InterruptedException {
    session().containers().signal(Handle.of(attempt).container(), signal.name());
  }

  @Override
  public void destroy(Attempt attempt) throws IOException, InterruptedException {
    session().containers().destroy(attempt.id());
  }

  @Override
  public Execution exec(Attempt attempt, Command command) throws IOException, InterruptedException {
    return ContainerCommand.start(session().engine(), Handle.of(attempt).container(), command);
  }

  @Override
  public Optional<TaskAddress> address(Attempt attempt) {
    return Handle.of(attempt).address();
  }

  @Override
  public Usage usage(Attempt attempt) throws IOException, InterruptedException {
    return Statistics.measure(session().engine(), Handle.of(attempt).container());
  }

  @Override
  public GroupNetwork holdNetwork(String allocationId, String hostname)
      throws PluginException, InterruptedException {
    return session().holders().hold(allocationId, hostname);
  }

  @Override
  public void releaseNetwork(String allocationId) throws IOException, InterruptedException {
    session().holders().release(allocationId);
  }

  private Session session() {
    Session now = session;
    if (now == null) {
      throw new IllegalStateException("the docker driver is not started");
    }
    return now;
  }
}
