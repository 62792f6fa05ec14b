package dev.davit.lifecycle;

/** A request that cannot be met as things stand. The message is for the user. */
public final class RefusedException extends Exception {
  public RefusedException(String message) {
    super(message);
  }
}
