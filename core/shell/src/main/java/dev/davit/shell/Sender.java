package dev.davit.shell;

import dev.davit.config.ShellWire;
import dev.davit.config.ShellWire.Frame;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Sends frames from a thread of its own. Commands get interrupted, and a thread that is interrupted
 * while it writes to a socket closes it.
 */
final class Sender implements AutoCloseable {
  private final ShellWire wire;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Listener.THREADS);

  Sender(ShellWire wire) {
    this.wire = wire;
  }

  /** Waits until the frame is sent. If the wait is interrupted, it is sent all the same. */
  void send(Frame frame) throws IOException {
    try {
      thread
          .submit(
              () -> {
                wire.send(frame);
                return frame;
              })
          .get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException | RejectedExecutionException e) {
      throw new IOException("the client has gone", e);
    }
  }

  /** Frames that still wait fail once the wire is closed. */
  @Override
  public void close() {
    thread.shutdown();
  }
}
