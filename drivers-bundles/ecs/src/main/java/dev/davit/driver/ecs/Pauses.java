package dev.davit.driver.ecs;

import dev.davit.api.Backoff;
import java.util.concurrent.ThreadLocalRandom;

/** Growing pauses of uneven length, since all the nodes of an account share one quota. */
final class Pauses {
  private final Backoff backoff = new Backoff();

  void pause() throws InterruptedException {
    long millis = backoff.next().toMillis();
    Thread.sleep(ThreadLocalRandom.current().nextLong(millis, 2 * millis));
  }

  boolean haveBegun() {
    return backoff.hasBegun();
  }

  void reset() {
    backoff.reset();
  }
}
