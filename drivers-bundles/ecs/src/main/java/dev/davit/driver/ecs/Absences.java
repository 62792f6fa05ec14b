package dev.davit.driver.ecs;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** ECS shows a new task only after a while, so a task is gone only once it has stayed away. */
final class Absences {
  private final InstantSource clock;
  private final Duration window;
  private final Map<String, Instant> since = new ConcurrentHashMap<>();

  Absences(InstantSource clock, Duration window) {
    this.clock = clock;
    this.window = window;
  }

  /** Notes that ECS has not shown it, and says whether that settles the matter. */
  boolean isGone(String id) {
    Instant now = clock.instant();
    return !now.isBefore(since.computeIfAbsent(id, _ -> now).plus(window));
  }

  void forget(String id) {
    since.remove(id);
  }
}
