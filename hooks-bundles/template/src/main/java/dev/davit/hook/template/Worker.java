package dev.davit.hook.template;

import dev.davit.api.hook.HookContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs rounds of work, one at a time, when woken or due. It has no thread while there is none. */
final class Worker {
  interface Round {
    /** Gives the time of the next one, or {@link Instant#MAX}. */
    Instant run() throws InterruptedException;
  }

  private static final Duration LONGEST_SLEEP = Duration.ofHours(1);

  private final HookContext context;
  private final InstantSource clock;
  private final Round round;
  private @Nullable Thread thread;
  private boolean spawned;
  private boolean woken;
  private boolean closed;

  Worker(HookContext context, InstantSource clock, Round round) {
    this.context = context;
    this.clock = clock;
    this.round = round;
  }

  synchronized void wake() {
    woken = true;
    notifyAll();
    if (!spawned && !closed) {
      spawned = true;
      context.spawn("template", this::work);
    }
  }

  /** Returns once no round runs, or ever will. */
  synchronized void close() throws InterruptedException {
    closed = true;
    while (thread != null) {
      thread.interrupt();
      wait();
    }
  }

  private void work() {
    try {
      Instant due = Instant.MAX;
      while (awaitTurn(due)) {
        due = round.run();
      }
    } catch (InterruptedException _) {
      // The hook ends or detaches.
    } finally {
      leave();
    }
  }

  private synchronized boolean awaitTurn(Instant due) throws InterruptedException {
    thread = Thread.currentThread();
    if (closed || (!woken && due.equals(Instant.MAX))) {
      spawned = false;
      leave();
      return false;
    }
    while (!woken && clock.instant().isBefore(due)) {
      Duration left = Collections.min(List.of(clock.instant().until(due), LONGEST_SLEEP));
      TimeUnit.NANOSECONDS.timedWait(this, left.toNanos());
    }
    woken = false;
    return true;
  }

  private synchronized void leave() {
    if (Thread.currentThread().equals(thread)) {
      thread = null;
      notifyAll();
    }
  }
}
