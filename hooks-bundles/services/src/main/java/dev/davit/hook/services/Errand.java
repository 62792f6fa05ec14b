package dev.davit.hook.services;

import dev.davit.api.Background;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Work on a lent thread that can be called off before its lender ends it. */
public final class Errand {
  /** One that was never started. */
  public static final Errand NONE = new Errand();

  private @Nullable Thread thread;
  private boolean cancelled;

  private Errand() {}

  public static Errand start(BiConsumer<String, Background> lender, String name, Background work) {
    Errand errand = new Errand();
    lender.accept(name, () -> errand.run(work));
    return errand;
  }

  private void run(Background work) throws Exception {
    synchronized (this) {
      if (cancelled) {
        return;
      }
      thread = Thread.currentThread();
    }
    try {
      work.run();
    } catch (InterruptedException _) {
      // It was called off.
    }
  }

  /** Interrupts it, and does not wait. */
  public synchronized void cancel() {
    cancelled = true;
    if (thread != null) {
      thread.interrupt();
    }
  }

  /** For an errand that holds the lock under which it is cancelled, before it has an effect. */
  public static void endIfCancelled() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
