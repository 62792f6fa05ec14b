package dev.davit.lifecycle.plugins;

import dev.davit.api.Background;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs plugins' duties for as long as this agent leads. */
public final class Duties {
  private static final Logger LOG = LoggerFactory.getLogger(Duties.class);

  /** Odd while it leads. */
  private long changes;

  public synchronized void setLeading(boolean leading) {
    if (leading != leads()) {
      changes++;
      notifyAll();
    }
  }

  /** Goes on until it is interrupted. */
  void perform(String name, String bundle, Background duty) throws InterruptedException {
    while (true) {
      long term = awaitTerm();
      LentThreads threads = new LentThreads(bundle);
      AtomicBoolean over = new AtomicBoolean();
      try {
        threads.spawn(name, () -> persist(name, bundle, duty, over));
        awaitEndOf(term);
      } finally {
        over.set(true);
        Futures.await(threads.end(), Futures.FOREVER);
      }
    }
  }

  private static void persist(String name, String bundle, Background duty, AtomicBoolean over)
      throws InterruptedException {
    for (Backoff backoff = new Backoff(); !over.get(); backoff.pause()) {
      try {
        duty.run();
        return;
      } catch (Exception failure) {
        if (over.get()) {
          return;
        } else if (backoff.isFresh()) {
          LOG.warn("{} of bundle {} failed, and is retried: {}", name, bundle, failure.toString());
        }
      }
    }
  }

  private boolean leads() {
    return changes % 2 == 1;
  }

  private synchronized long awaitTerm() throws InterruptedException {
    while (!leads()) {
      wait();
    }
    return changes;
  }

  private synchronized void awaitEndOf(long term) throws InterruptedException {
    while (changes == term) {
      wait();
    }
  }
}
