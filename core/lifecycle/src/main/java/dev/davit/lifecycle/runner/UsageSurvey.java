package dev.davit.lifecycle.runner;

import dev.davit.api.driver.Usage;
import dev.davit.lifecycle.plugins.PluginFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Asks drivers what their tasks use. One that hangs holds up neither the caller nor another driver.
 */
final class UsageSurvey {
  private static final int QUESTIONS_PER_DRIVER = 4;

  /** Asks one task's driver. */
  interface Question<T> {
    Usage ask(T task) throws PluginFailure, InterruptedException;
  }

  private UsageSurvey() {}

  /** The answers that come within the limit. The other questions are cancelled. */
  static <T> Map<T, Usage> of(
      List<T> tasks, Function<T, String> driver, Question<T> question, Duration limit)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    Map<String, ExecutorService> askers = new HashMap<>();
    Map<T, Usage> answers = new ConcurrentHashMap<>();
    try {
      for (T task : tasks) {
        var _ =
            askers
                .computeIfAbsent(
                    driver.apply(task),
                    _ ->
                        Executors.newFixedThreadPool(
                            QUESTIONS_PER_DRIVER, Thread.ofVirtual().factory()))
                .submit(() -> answers.put(task, question.ask(task)));
      }
      askers.values().forEach(ExecutorService::shutdown);
      for (ExecutorService asker : askers.values()) {
        var _ = asker.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
      return Map.copyOf(answers);
    } finally {
      askers.values().forEach(ExecutorService::shutdownNow);
    }
  }
}
