package dev.davit.testkit;

import dev.davit.api.Background;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The threads that a fake context lends. */
final class FakeThreads {
  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  void spawn(String name, Background work) {
    Runnable body =
        () -> {
          try {
            work.run();
          } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
          } catch (Exception | AssertionError failure) {
            if (!Thread.currentThread().isInterrupted()) {
              failures.add(failure);
            }
          }
        };
    threads.add(Thread.ofVirtual().name(name).start(body));
  }

  boolean isEmpty() {
    return threads.isEmpty();
  }

  void end() throws InterruptedException {
    for (Thread thread = threads.poll(); thread != null; thread = threads.poll()) {
      thread.interrupt();
      if (!thread.join(Duration.ofSeconds(30))) {
        throw new AssertionError("the thread " + thread.getName() + " ignores interruption");
      }
    }
    Throwable failure = failures.poll();
    if (failure != null) {
      throw new AssertionError("background work failed", failure);
    }
  }
}
