package dev.davit.lifecycle.runner;

import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.lifecycle.plugins.RetiredException;
import dev.davit.lifecycle.plugins.RunningPlugin;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A driver's command behind its guard. Users may keep this past a swap, so it then lets go. */
final class GuardedExecution implements Execution, RunningPlugin.Attachment {
  private static final Logger LOG = LoggerFactory.getLogger(GuardedExecution.class);
  private static final String DETACHED =
      "the command was ended because its driver was swapped or stopped; the task runs on";

  private record Link(RunningPlugin plugin, Execution execution) {}

  private interface Step<T> {
    T on(Execution execution) throws Exception;
  }

  private @Nullable Link link;
  private boolean begun;

  /** Why it has ended; empty until then. */
  private String ending = "";

  /** Runs under the guard, whose caller may have given up meanwhile, or be asking again. */
  boolean begin(RunningPlugin plugin, Callable<Execution> start) throws Exception {
    synchronized (this) {
      if (begun) {
        throw new PluginFailure(DETACHED);
      }
      begun = true;
    }
    Execution execution = start.call();
    try {
      keep(new Link(plugin, execution));
    } catch (RetiredException | PluginFailure tooLate) {
      execution.close();
      throw tooLate;
    }
    return true;
  }

  private synchronized void keep(Link started) throws RetiredException, PluginFailure {
    if (!ending.isEmpty()) {
      throw new PluginFailure(ending);
    }
    started.plugin().attach(this);
    link = started;
  }

  @Override
  public void write(byte[] input) throws IOException, InterruptedException {
    perform(
        execution -> {
          execution.write(input);
          return true;
        });
  }

  @Override
  public void endInput() throws IOException, InterruptedException {
    perform(
        execution -> {
          execution.endInput();
          return true;
        });
  }

  @Override
  public void resize(int rows, int columns) throws IOException, InterruptedException {
    perform(
        execution -> {
          execution.resize(rows, columns);
          return true;
        });
  }

  @Override
  public Exit await(OutputStream stdout, OutputStream stderr)
      throws IOException, InterruptedException {
    return perform(execution -> Objects.requireNonNull(execution.await(stdout, stderr)));
  }

  @Override
  public void close() {
    // On a thread of its own, since the caller's may be interrupted.
    end("the command was closed").ifPresent(last -> Thread.startVirtualThread(() -> kill(last)));
  }

  private void kill(Link last) {
    Callable<Boolean> closing =
        () -> {
          last.execution().close();
          return true;
        };
    try {
      last.plugin().guard().call(closing);
    } catch (RetiredException _) {
      return; // It is still attached, so detaching closes it.
    } catch (PluginFailure | InterruptedException failure) {
      LOG.warn("Driver {} could not close a command: {}", last.plugin().name(), failure.toString());
    }
    last.plugin().release(this);
    sever();
  }

  @Override
  public CompletableFuture<?> endThreads() {
    return CompletableFuture.completedFuture(true);
  }

  @Override
  public void detach() {
    end(DETACHED).ifPresent(last -> last.execution().close());
  }

  @Override
  public synchronized void sever() {
    var _ = end(DETACHED);
    link = null;
  }

  private synchronized Optional<Link> end(String why) {
    if (ending.isEmpty()) {
      ending = why;
    }
    return Optional.ofNullable(link);
  }

  private synchronized Link link() throws IOException {
    if (link == null || !ending.isEmpty()) {
      throw new IOException(ending);
    }
    return link;
  }

  private <T> T perform(Step<T> step) throws IOException, InterruptedException {
    Link now = link();
    Callable<T> body =
        () -> {
          try {
            return step.on(now.execution());
          } catch (IOException cutShort) {
            throw new PluginFailure(String.valueOf(cutShort.getMessage()));
          }
        };
    try {
      return now.plugin().guard().waitFor(body);
    } catch (PluginFailure failure) {
      throw new IOException(failure.getMessage());
    } catch (RetiredException _) {
      throw new IOException(DETACHED);
    }
  }
}
