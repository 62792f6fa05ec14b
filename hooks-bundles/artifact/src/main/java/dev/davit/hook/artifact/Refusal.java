package dev.davit.hook.artifact;

import dev.davit.archive.Rejection;

/** A failure that an immediate second try would only repeat. Any other I/O error is retried. */
final class Refusal extends Rejection {
  private final boolean fatal;

  private Refusal(String message, boolean fatal) {
    super(message);
    this.fatal = fatal;
  }

  /** The job must change, so the task fails. */
  static Refusal invalid(String message) {
    return new Refusal(message, true);
  }

  /** The server or the node may change, so the restart policy decides. */
  static Refusal failed(String message) {
    return new Refusal(message, false);
  }

  boolean isFatal() {
    return fatal;
  }

  /** Any failure in words. */
  static String describe(Throwable failure) {
    String message = failure.getMessage();
    return message == null || message.isBlank() ? failure.getClass().getSimpleName() : message;
  }
}
