package dev.davit.lifecycle.plugins;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;

/** The growing pause between tries of something that must succeed in the end. */
public final class Backoff {
  private static final Duration FIRST = Duration.ofMillis(100);
  private static final Duration LONGEST = Duration.ofMinutes(1);

  private Duration next = FIRST;

  /** Whether there has been no pause yet, so that a failure is news. */
  public boolean isFresh() {
    return next.equals(FIRST);
  }

  public void pause() throws InterruptedException {
    Thread.sleep(advance());
  }

  /** A pause that ends early when something has changed. */
  public void pauseUnless(Future<?> changed) throws InterruptedException {
    Futures.await(changed, advance());
  }

  private Duration advance() {
    Duration pause = next;
    next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    return pause;
  }
}
