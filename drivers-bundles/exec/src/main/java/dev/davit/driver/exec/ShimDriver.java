package dev.davit.driver.exec;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.ProcessLauncher;
import dev.davit.api.driver.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * A driver whose tasks run under the shim, as do those that other drivers give it. Subclasses say
 * only what the shim is asked for.
 */
abstract class ShimDriver implements Driver, ProcessLauncher {
  /** Turns tasks into requests, by the settings of one start. */
  interface Requests {
    ShimRequest of(Launch launch) throws PluginException, InterruptedException;
  }

  private record Started(PluginContext context, Requests requests, Shims shims, String refusal) {}

  private volatile @Nullable Started started;

  /** Throws to say why no new task may start. */
  abstract Requests configure(PluginContext context) throws PluginException;

  @Override
  public void start(PluginContext context) throws IOException {
    Shims shims = new Shims(context.stateDirectory());
    try {
      started = new Started(context, configure(context), shims, "");
      context.reportAvailable();
      context.reportAttributes(Map.of("driver." + name(), "1"));
    } catch (PluginException refusal) {
      // Failing to start would also cut off the tasks that already run.
      String reason = String.valueOf(refusal.getMessage());
      Requests none =
          _ -> {
            throw PluginException.fatal(reason);
          };
      started = new Started(context, none, shims, reason);
      context.reportUnavailable(reason);
      context.reportAttributes(Map.of());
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
      last.shims().detach();
    }
  }

  @Override
  public String awaitRefusal(String seen) throws InterruptedException {
    String refusal = started().refusal();
    if (refusal.equals(seen)) {
      new CountDownLatch(1).await(); // Only a successor, which gets this call too, can differ.
    }
    return refusal;
  }

  @Override
  public Data launch(Launch launch) throws PluginException, InterruptedException {
    Started now = started();
    return now.shims().launch(launch.attemptId(), now.requests().of(launch));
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
      throw new IllegalStateException("the " + name() + " driver is not started");
    }
    return now;
  }
}
