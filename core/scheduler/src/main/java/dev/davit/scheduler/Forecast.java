package dev.davit.scheduler;

import dev.davit.store.Unplaced;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * What submitting a job would do.
 *
 * @param diff from the latest version, annotated with what each change forces
 * @param updates by group
 * @param unplaced by group, what would find no room
 * @param checkIndex the revision that created the latest version; zero for a new job
 * @param nextLaunch of a periodic job
 */
public record Forecast(
    Diff diff,
    Map<String, Updates> updates,
    Map<String, Unplaced> unplaced,
    long checkIndex,
    Optional<Instant> nextLaunch) {

  /** How many of a group's allocations each thing would happen to, as the first step. */
  public record Updates(
      int place, int stop, int inPlace, int destructive, int canary, int ignore) {}
}
