package dev.davit.lifecycle.machine;

import dev.davit.api.job.RestartPolicy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;

/** The failures that a task has had in the restart policy's present interval. */
public record RestartWindow(Instant opened, int failures) {
  RestartWindow afterFailure(RestartPolicy policy, Instant now) {
    return now.isAfter(opened.plus(policy.interval()))
        ? new RestartWindow(now, 1)
        : new RestartWindow(opened, failures + 1);
  }

  boolean exceeds(RestartPolicy policy) {
    return failures > policy.attempts();
  }

  Duration delay(RestartPolicy policy, Instant now) {
    if (exceeds(policy)) {
      return Duration.between(now, opened.plus(policy.interval()));
    }
    // Up to a quarter more, so that tasks which failed together do not return together. The
    // clock's low digits are random enough, and keep this a pure function.
    long perMille = now.getLong(ChronoField.MICRO_OF_SECOND) % 250;
    return policy.delay().plus(policy.delay().dividedBy(1000).multipliedBy(perMille));
  }
}
