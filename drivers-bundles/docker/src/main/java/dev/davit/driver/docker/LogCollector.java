package dev.davit.driver.docker;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.wire.Http;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies the engine's log of one container into the task's files. */
final class LogCollector {
  private static final Logger LOG = LoggerFactory.getLogger(LogCollector.class);

  /** The engine finds its last entries at once, but must read its whole log for any others. */
  private static final String RECENT = "1000";

  private final Engine engine;
  private final String container;
  private final AttemptRecord attempt;
  private final Path position;
  private final FutureTask<Boolean> follower = new FutureTask<>(this::follow);
  private final ReentrantLock writing = new ReentrantLock();
  private volatile boolean closed;

  LogCollector(Engine engine, String container, AttemptRecord attempt, Path position) {
    this.engine = engine;
    this.container = container;
    this.attempt = attempt;
    this.position = position;
    this.closed = attempt.logs().isEmpty();
  }

  void start(PluginContext context) {
    if (!closed) {
      context.spawn("docker logs", follower::run);
    }
  }

  /** Stores the rest, once the container has ended. Fails only if the engine is away. */
  void finish() throws IOException, InterruptedException {
    follower.cancel(true);
    for (int tries = 1; !closed; tries++) {
      try {
        copy(false);
        closed = true;
      } catch (IOException e) {
        boolean exists = engine.inspect(container).isPresent();
        // A full disk or a log that cannot be read must not keep the task from ending.
        if (!exists || tries == 3) {
          LOG.warn("Cannot store the last output of container {}: {}", container, e.getMessage());
          closed = true;
        }
      }
    }
  }

  /** Returns once nothing more is written. */
  void close() throws InterruptedException {
    closed = true;
    follower.cancel(true);
    writing.lockInterruptibly();
    writing.unlock();
  }

  /** It goes on until it is cancelled, as the engine may end its answer at any time. */
  private boolean follow() throws InterruptedException {
    boolean warned = false;
    for (Backoff backoff = new Backoff(); !closed; backoff.pause()) {
      try {
        copy(true);
      } catch (IOException e) {
        if (!warned && !Thread.currentThread().isInterrupted()) {
          LOG.warn(
              "Cannot store the output of container {} for now: {}", container, e.getMessage());
          warned = true;
        }
      }
    }
    return true;
  }

  private void copy(boolean follow) throws IOException, InterruptedException {
    writing.lockInterruptibly();
    try {
      if (!closed) {
        try (StoredLog stored =
            new StoredLog(attempt.allocation(), attempt.logs().orElseThrow(), position)) {
          if (stored.isEmpty() || !copy(stored, follow, RECENT)) {
            copy(stored, follow, "all");
          }
        }
      }
    } finally {
      writing.unlock();
    }
  }

  /** Stores nothing, and gives false, if the recent entries do not reach back far enough. */
  private boolean copy(StoredLog stored, boolean follow, String tail)
      throws IOException, InterruptedException {
    String path =
        "/containers/%s/logs?stdout=1&stderr=1&timestamps=1&follow=%b&tail=%s"
            .formatted(container, follow, tail);
    try (Http.Stream answer = engine.stream("GET", path, Map.of())) {
      LogEntries entries = new LogEntries(answer.body(), attempt.hasTerminal());
      LogEntries.Entry entry = entries.next();
      if (tail.equals(RECENT) && entry != null && !stored.isPast(entry)) {
        return false;
      }
      for (; entry != null; entry = entries.next()) {
        stored.offer(entry);
      }
      return true;
    }
  }
}
