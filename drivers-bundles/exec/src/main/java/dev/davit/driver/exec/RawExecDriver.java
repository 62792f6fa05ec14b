package dev.davit.driver.exec;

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
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Runs a command on the host, without isolation. */
@Component(service = Driver.class)
public final class RawExecDriver implements Driver {
  private record Started(PluginContext context, RawExecSettings settings, Shims shims) {}

  private final Supplier<Cgroups> cgroups;
  private volatile @Nullable Started started;

  public RawExecDriver() {
    this(Cgroups::beneathOwn);
  }

  RawExecDriver(Supplier<Cgroups> cgroups) {
    this.cgroups = cgroups;
  }

  @Override
  public String name() {
    return "raw_exec";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.SIGNALS, Capability.EXEC);
  }

  @Override
  public void start(PluginContext context) throws IOException {
    RawExecSettings settings = RawExecSettings.of(context.settings(), context.nodeOptions());
    Shims shims = new Shims(context.stateDirectory(), cgroups.get());
    started = new Started(context, settings, shims);
    if (settings.refusal().isPresent()) {
      context.reportUnavailable(settings.refusal().get());
      context.reportAttributes(Map.of());
    } else {
      context.reportAvailable();
      context.reportAttributes(Map.of("driver.raw_exec", "1"));
    }
  }

  @Override
  public void recovered() throws IOException, InterruptedException {
    Started now = started();
    now.shims().sweep(now.context()::knowsAttempt);
  }

  @Override
  public void detach() {
    Started last = started;
    started = null;
    if (last != null) {
      last.shims().refuseLaunches();
    }
  }

  @Override
  public Data launch(Launch launch) throws PluginException, InterruptedException {
    Started now = started();
    Optional<String> refusal = now.settings().refusal();
    if (refusal.isPresent()) {
      throw PluginException.fatal(refusal.get());
    }
    return now.shims().launch(launch.attemptId(), RawExecRequest.of(launch, now.settings()));
  }

  @Override
  public Optional<Data> recover(Attempt attempt) throws IOException {
    return started().shims().recover(attempt);
  }

  @Override
  public Exit await(Attempt attempt) throws IOException, InterruptedException {
    return started().shims().await(attempt);
  }

  @Override
  public void stop(Attempt attempt, Signal signal, Duration timeout)
      throws IOException, InterruptedException {
    started().shims().stop(attempt, signal, timeout);
  }

  @Override
  public void signal(Attempt attempt, Signal signal) throws IOException, InterruptedException {
    started().shims().signal(attempt, signal);
  }

  @Override
  public Execution exec(Attempt attempt, Command command)
      throws IOException, InterruptedException, PluginException {
    return started().shims().exec(attempt, command);
  }

  @Override
  public void destroy(Attempt attempt) throws IOException, InterruptedException {
    started().shims().destroy(attempt);
  }

  @Override
  public Usage usage(Attempt attempt) throws IOException {
    return started().shims().usage(attempt);
  }

  private Started started() {
    Started now = started;
    if (now == null) {
      throw new IllegalStateException("the raw_exec driver is not started");
    }
    return now;
  }
}
