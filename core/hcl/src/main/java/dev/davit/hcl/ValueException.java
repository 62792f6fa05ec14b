package dev.davit.hcl;

/** A value does not suit its use. The message is a sentence for the user. */
public class ValueException extends RuntimeException {
  public ValueException(String message) {
    super(message, null, false, false);
  }
}
