package dev.davit.launcher;

/** The agent cannot start, or cannot go on. The message is for the operator. */
public final class AgentException extends Exception {
  public AgentException(String message) {
    super(message);
  }

  public AgentException(String message, Throwable cause) {
    super(message + ": " + Causes.describe(cause), cause);
  }
}
