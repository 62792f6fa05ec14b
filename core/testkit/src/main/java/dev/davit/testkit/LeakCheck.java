package dev.davit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Finds what would keep a detached plugin's class loader in memory. */
final class LeakCheck {
  /** The threads that a plugin starts inherit this, which tells them from all others. */
  private final ClassLoader mark = new ClassLoader(getClass().getClassLoader()) {};

  private final Duration patience;

  /** A call into the plugin. */
  interface Call {
    void run() throws Exception;
  }

  LeakCheck(Duration patience) {
    this.patience = patience;
  }

  void watch(Call call) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(mark);
    try {
      call.run();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  /** Of the platform threads that the watched calls have started. */
  void assertNoThreadIsLeft() throws InterruptedException {
    soon(() -> assertThat(markedThreads()).as("threads after a detach").isEmpty());
  }

  void assertCollected(WeakReference<?> plugin) throws InterruptedException {
    soon(
        () -> {
          System.gc();
          assertThat(plugin.refersTo(null))
              .as("whether the detached plugin has left memory")
              .isTrue();
        });
  }

  private List<String> markedThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> mark.equals(thread.getContextClassLoader()))
        .map(Thread::getName)
        .toList();
  }

  /** A check that passes counts, however long it took. */
  private void soon(Runnable check) throws InterruptedException {
    Instant deadline = Instant.now().plus(patience);
    while (Instant.now().isBefore(deadline)) {
      try {
        check.run();
        return;
      } catch (AssertionError _) {
        Thread.sleep(Duration.ofMillis(20));
      }
    }
    check.run();
  }
}
