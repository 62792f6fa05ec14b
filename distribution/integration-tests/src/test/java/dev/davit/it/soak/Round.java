package dev.davit.it.soak;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One round's faults, and the harm that they may rightly do. */
final class Round {
  static final Duration PATIENCE = Duration.ofSeconds(120);

  private final List<Fault> faults;
  private final Set<TaskId> settled;
  private final List<Predicate<TaskId>> ended = new CopyOnWriteArrayList<>();
  private final Set<String> swapped = ConcurrentHashMap.newKeySet();

  /** {@code settled} are the tasks that ran when it began. */
  Round(List<Fault> faults, Set<TaskId> settled) {
    this.faults = faults;
    this.settled = settled;
  }

  boolean has(Fault... kinds) {
    return Stream.of(kinds).anyMatch(faults::contains);
  }

  boolean isNew(TaskId task) {
    return !settled.contains(task);
  }

  Set<TaskId> settled() {
    return settled;
  }

  /** The round has given these tasks a reason to start again. */
  void ends(Predicate<TaskId> tasks) {
    ended.add(tasks);
  }

  boolean hasEnded(TaskId task) {
    return ended.stream().anyMatch(tasks -> tasks.test(task));
  }

  void swaps(String bundle) {
    swapped.add(bundle);
  }

  /** Whether a token can have been issued whose arrival was never recorded. */
  boolean mayStrandTokens() {
    return has(Fault.AGENT, Fault.VAULT) || swapped.contains("davit-hook-vault");
  }

  /** Repeats a call until it is acknowledged, if one of these faults can explain a failure. */
  void persist(Call call, Fault... excuses) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        call.make();
        return;
      } catch (Exception | AssertionError e) {
        if (!has(excuses) || Instant.now().isAfter(deadline)) {
          throw e;
        }
        Thread.sleep(100);
      }
    }
  }

  interface Call {
    void make() throws Exception;
  }
}
