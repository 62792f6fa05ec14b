package dev.davit.lifecycle.plugins;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * A rough timeout for waits that nearly always end sooner. Those that begin close together share
 * one timer, since setting and cancelling a timer costs a virtual thread more than a quick call.
 */
final class SharedTimer {
  private final Duration least;
  private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(true);
  private long offeredUntilNanos = System.nanoTime();

  SharedTimer(Duration least) {
    this.least = least;
  }

  /** Completes after the least time, and by twice that. */
  synchronized CompletableFuture<?> expiry() {
    long now = System.nanoTime();
    if (now - offeredUntilNanos >= 0) {
      CompletableFuture<Boolean> fresh = new CompletableFuture<>();
      Thread.startVirtualThread(() -> expire(fresh));
      latest = fresh;
      offeredUntilNanos = now + least.toNanos();
    }
    return latest;
  }

  private void expire(CompletableFuture<Boolean> timer) {
    try {
      Thread.sleep(least.multipliedBy(2));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      timer.complete(true);
    }
  }
}
