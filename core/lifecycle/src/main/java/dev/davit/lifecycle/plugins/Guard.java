package dev.davit.lifecycle.plugins;

import dev.davit.lifecycle.machine.Failure;
import dev.davit.monitor.LogFields;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The one way into a plugin's code. Whatever it throws, and however long it hangs or spins, the
 * caller gets an answer. Its threads end with it, so none keeps the plugin's thread-locals.
 */
public final class Guard {
  /** A call that takes longer than this is taken to be blocked, and makes room for the next. */
  private static final SharedTimer QUICK = new SharedTimer(Duration.ofMillis(20));

  private static final int QUICK_CALLS_AT_ONCE = 8;

  private final String bundle;
  private final Duration deadline;
  private final ThreadPoolExecutor pool;

  // Keeps a burst of tasks from becoming a burst of platform threads.
  private final Semaphore admission = new Semaphore(QUICK_CALLS_AT_ONCE, true);
  private final Set<Call<?>> working = ConcurrentHashMap.newKeySet();
  private final Set<Call<?>> waiting = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Guard(String bundle, Duration deadline) {
    this.bundle = bundle;
    this.deadline = deadline;
    this.pool =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            2,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().daemon().name("call-" + bundle + "-", 0).factory());
  }

  /** A call with the usual deadline. */
  public <T> T call(Callable<T> body) throws PluginFailure, RetiredException, InterruptedException {
    return onPlatformThread(body, deadline);
  }

  /** A call that may take as long as it needs. */
  public <T> T callWithoutDeadline(Callable<T> body)
      throws PluginFailure, RetiredException, InterruptedException {
    return onPlatformThread(body, Futures.FOREVER);
  }

  /** A call that does nothing but wait, for days perhaps, and so gets a virtual thread. */
  public <T> T waitFor(Callable<T> body)
      throws PluginFailure, RetiredException, InterruptedException {
    Call<T> call = new Call<>(body, bundle, LogFields.current());
    try {
      begin(call, waiting, Thread::startVirtualThread);
      return call.result();
    } finally {
      call.cancel(new RetiredException());
    }
  }

  private <T> T onPlatformThread(Callable<T> body, Duration limit)
      throws PluginFailure, RetiredException, InterruptedException {
    Call<T> call = new Call<>(body, bundle, LogFields.current());
    try {
      admission.acquire();
      try {
        begin(call, working, pool);
        call.awaitResultOr(QUICK.expiry());
      } finally {
        admission.release();
      }
      if (!call.awaitResult(limit)) {
        String message = "no answer within " + limit.toSeconds() + "s (in bundle " + bundle + ")";
        call.cancel(new PluginFailure(message, Failure.Severity.RECOVERABLE, null));
      }
      return call.result();
    } finally {
      call.cancel(new RetiredException());
    }
  }

  private synchronized void begin(Call<?> call, Set<Call<?>> calls, Executor executor)
      throws RetiredException {
    if (closed) {
      throw new RetiredException();
    }
    calls.add(call);
    executor.execute(
        () -> {
          try {
            call.run();
          } finally {
            calls.remove(call);
          }
        });
  }

  public boolean isClosed() {
    return closed;
  }

  /** Refuses new calls, lets quick ones finish, and interrupts the rest. */
  void close() throws InterruptedException {
    synchronized (this) {
      closed = true;
    }
    pool.shutdown();
    List<Call<?>> calls = Stream.concat(working.stream(), waiting.stream()).toList();
    try {
      waiting.forEach(call -> call.cancel(new RetiredException()));
      awaitEnd(calls, Duration.ofMillis(100));
    } finally {
      calls.forEach(call -> call.cancel(new RetiredException()));
    }
    awaitEnd(calls, Duration.ofSeconds(2));
  }

  private static void awaitEnd(List<Call<?>> calls, Duration limit) throws InterruptedException {
    Futures.await(Futures.all(calls.stream().map(Call::ended).toList()), limit);
  }
}
