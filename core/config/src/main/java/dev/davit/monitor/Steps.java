package dev.davit.monitor;

import java.time.Duration;
import java.util.function.Supplier;

/** The work of a thread that does one thing at a time, so that others can tell how it fares. */
public final class Steps {
  private final Timings timings = new Timings();
  private final Duration patience;
  private long began;
  private boolean busy;
  private boolean failed;

  /** A step that has lasted for half a minute counts as stuck. */
  public Steps() {
    this(Duration.ofSeconds(30));
  }

  Steps(Duration patience) {
    this.patience = patience;
  }

  /** Takes one step, which has failed if it throws. */
  public <T> T take(Supplier<T> step) {
    begin();
    boolean succeeded = false;
    try {
      T result = step.get();
      succeeded = true;
      return result;
    } finally {
      end(succeeded);
    }
  }

  private synchronized void begin() {
    began = System.nanoTime();
    busy = true;
  }

  private synchronized void end(boolean succeeded) {
    busy = false;
    failed = !succeeded;
    timings.addSince(began);
    if (failed) {
      timings.countError();
    }
  }

  public synchronized boolean isStuck() {
    return busy && System.nanoTime() - began >= patience.toNanos();
  }

  /** Whether the last one that ended failed. */
  public synchronized boolean isFailing() {
    return failed;
  }

  public Timings timings() {
    return timings;
  }
}
