package dev.davit.lifecycle.plugins;

import java.util.Collection;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Does one thing to many items at once, so that one slow plugin call delays no other. */
final class Parallel {
  private Parallel() {}

  interface Action<T, E extends Exception> {
    void apply(T item) throws E, InterruptedException;
  }

  /** Returns when all are done. The first failure cancels the rest. */
  @SuppressWarnings("unchecked") // An action can throw no other checked exception than E.
  static <T, E extends Exception> void forEach(Collection<T> items, Action<T, E> action)
      throws E, InterruptedException {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      CompletionService<Boolean> results = new ExecutorCompletionService<>(threads);
      for (T item : items) {
        var _ =
            results.submit(
                () -> {
                  action.apply(item);
                  return true;
                });
      }
      try {
        for (int done = 0; done < items.size(); done++) {
          results.take().get();
        }
      } catch (ExecutionException failed) {
        if (failed.getCause() instanceof Exception cause) {
          throw (E) cause;
        }
        throw new IllegalStateException(failed);
      } finally {
        threads.shutdownNow();
      }
    }
  }
}
