package dev.davit.lifecycle.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import dev.davit.api.hook.CommandResult;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The result of a command that was given no input, a time limit, and limited room for output. */
record BoundedCommand(Optional<Exit> exit, String output) implements CommandResult {
  private static final int KEPT_BYTES = 64 << 10;

  static CommandResult finish(Execution execution, Duration timeout)
      throws PluginException, InterruptedException {
    ByteArrayOutputStream output = new Beginning();
    FutureTask<Exit> exit =
        new FutureTask<>(
            () -> {
              execution.endInput();
              return execution.await(output, output);
            });
    try (execution) {
      Thread.startVirtualThread(exit);
      Exit ended = exit.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return new BoundedCommand(Optional.of(ended), output.toString(UTF_8));
    } catch (TimeoutException _) {
      return new BoundedCommand(Optional.empty(), output.toString(UTF_8));
    } catch (ExecutionException failed) {
      Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
      throw PluginException.recoverable(String.valueOf(cause.getMessage()));
    } finally {
      exit.cancel(true);
    }
  }

  private static final class Beginning extends ByteArrayOutputStream {
    @Override
    public synchronized void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      super.write(bytes, offset, Math.min(length, KEPT_BYTES - count));
    }
  }
}
