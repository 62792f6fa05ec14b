package dev.davit.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a node reports of a task.
 *
 * @param events the latest, oldest first
 * @param eventCount how many there have ever been
 * @param timings for its last few starts, the latest call of each hook in each phase, and of the
 *     driver
 */
public record TaskStatus(
    Phase phase,
    boolean failed,
    int restarts,
    @Nullable Instant started,
    @Nullable Instant lastRestart,
    @Nullable Instant finished,
    List<TaskEvent> events,
    long eventCount,
    List<Timing> timings) {

  /** Nomad's task state. */
  public enum Phase {
    PENDING,
    RUNNING,
    DEAD
  }

  /**
   * One call into a plugin.
   *
   * @param start how often the task had been restarted by then; zero for an allocation hook
   */
  public record Timing(
      int start,
      String plugin,
      String phase,
      String bundle,
      Instant began,
      Duration took,
      boolean failed) {}
}
