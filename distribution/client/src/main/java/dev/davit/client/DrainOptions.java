package dev.davit.client;

import java.time.Duration;
import java.util.Map;

/** How a node is drained. */
public final class DrainOptions {
  /** As the API has it: zero for none, and below zero for at once. */
  long deadlineNanos = Duration.ofHours(1).toNanos();

  boolean ignoreSystemJobs;
  Map<String, String> meta = Map.of();

  /** With a deadline of an hour. */
  public DrainOptions() {}

  /** When all that is left is stopped; zero for at once. */
  public DrainOptions deadline(Duration fromNow) {
    deadlineNanos = fromNow.toNanos() > 0 ? fromNow.toNanos() : -1;
    return this;
  }

  /** Lets the drain take as long as it needs. */
  public DrainOptions noDeadline() {
    deadlineNanos = 0;
    return this;
  }

  /** Whether system jobs are left running. */
  public DrainOptions ignoreSystemJobs(boolean ignore) {
    ignoreSystemJobs = ignore;
    return this;
  }

  /** Notes that are kept with the drain. */
  public DrainOptions meta(Map<String, String> notes) {
    meta = Map.copyOf(notes);
    return this;
  }
}
