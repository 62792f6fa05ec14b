package dev.davit.lifecycle.plugins;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waiting for a future whose outcome does not matter. */
public final class Futures {
  public static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

  private Futures() {}

  /** Whether it completed, well or badly, within the limit. */
  public static boolean await(Future<?> future, Duration limit) throws InterruptedException {
    try {
      var _ =
          limit.equals(FOREVER) ? future.get() : future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException _) {
      return true;
    } catch (TimeoutException _) {
      return false;
    }
  }

  public static void await(Future<?> future) throws InterruptedException {
    await(future, FOREVER);
  }

  public static CompletableFuture<?> all(Collection<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }
}
