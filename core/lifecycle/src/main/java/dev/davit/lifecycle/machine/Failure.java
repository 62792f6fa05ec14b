package dev.davit.lifecycle.machine;

/** Why a task did not start, and the type of the event that says so. */
public record Failure(String eventType, String message, Severity severity) {
  /** What follows from it. */
  public enum Severity {
    RECOVERABLE,
    FATAL,
    KILLS_TASK
  }
}
