package dev.davit.driver.docker;

import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The engine has answered, with an error. Any other {@link IOException} leaves the outcome open.
 */
final class EngineException extends IOException {
  static final int NOT_FOUND = 404;
  static final int CONFLICT = 409;

  private static final long serialVersionUID = 1;

  private final int status;

  EngineException(int status, String message) {
    super(message);
    this.status = status;
  }

  int status() {
    return status;
  }

  boolean mentions(String... phrases) {
    String message = String.valueOf(getMessage()).toLowerCase(Locale.ROOT);
    return Stream.of(phrases).anyMatch(message::contains);
  }
}
