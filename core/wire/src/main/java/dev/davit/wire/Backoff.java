package dev.davit.wire;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Pauses that double. */
public final class Backoff {
  private static final Duration FIRST = Duration.ofMillis(250);
  private static final Duration LONGEST = Duration.ofSeconds(10);

  private Duration next = FIRST;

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

  public boolean hasBegun() {
    return !next.equals(FIRST);
  }

  public void reset() {
    next = FIRST;
  }
}
