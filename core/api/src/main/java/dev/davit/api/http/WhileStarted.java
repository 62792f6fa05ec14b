package dev.davit.api.http;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Hands a plugin's routes what the plugin makes when it starts. Routes are served for as long as
 * their bundle is active, which includes moments of a boot or a swap when the plugin is not
 * started.
 *
 * <p>Safe for any thread. Only {@link #await} blocks. Each instance of a plugin has its own.
 */
public final class WhileStarted<T> {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final String plugin;
  private @Nullable T value;

  public WhileStarted(String plugin) {
    this.plugin = plugin;
  }

  /** For the plugin's {@code start}. */
  public synchronized void set(T started) {
    value = started;
    notifyAll();
  }

  /** For the plugin's {@code detach}. */
  public synchronized void clear() {
    value = null;
  }

  /** Empty if the plugin is not started. */
  public synchronized Optional<T> now() {
    return Optional.ofNullable(value);
  }

  /**
   * Waits for the plugin to start.
   *
   * @throws ApiException with status 503 if it does not
   */
  public synchronized T await() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (value == null) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw ApiException.unavailable("the plugin \"" + plugin + "\" is not running");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return value;
  }
}
