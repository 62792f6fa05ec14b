package dev.davit.store;

import dev.davit.api.data.Data;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The latest requests to scale a job, newest first. */
public record ScalingHistory(JobKey job, List<Event> events) {
  /**
   * One request.
   *
   * @param count empty if it only left a message
   * @param evaluationId empty if it changed nothing
   */
  public record Event(
      String group,
      Instant time,
      int previousCount,
      Optional<Integer> count,
      String message,
      boolean error,
      Data meta,
      String evaluationId) {}
}
