package dev.davit.api;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * The pauses between tries, which double from a quarter of a second up to ten seconds.
 *
 * <p>It is for one thread. Only {@link #pause} blocks. It is not saved, so a successor begins anew.
 */
public final class Backoff {
  private static final Duration FIRST = Duration.ofMillis(250);
  private static final Duration LONGEST = Duration.ofSeconds(10);

  private Duration next = FIRST;

  public void pause() throws InterruptedException {
    Thread.sleep(next());
  }

  /** The length of the next pause, for a caller that waits in its own way. */
  public Duration next() {
    Duration pause = next;
    next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
    return pause;
  }

  /** Short enough for several more tries, while there is time left. */
  public Duration nextWithin(Duration timeLeft) {
    Duration pause = next();
    return timeLeft.isPositive()
        ? Collections.min(List.of(pause, timeLeft.dividedBy(4).plusMillis(100)))
        : pause;
  }

  /** False before the first pause, when a failure is news. */
  public boolean hasBegun() {
    return !next.equals(FIRST);
  }

  public void reset() {
    next = FIRST;
  }
}
