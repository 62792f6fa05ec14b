package dev.davit.hcl;

import java.util.Objects;

/** A value does not suit its use. The message is a sentence for the user. */
public class ValueException extends RuntimeException {
  public ValueException(String message) {
    super(message, null, false, false);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
