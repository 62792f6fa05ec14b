package dev.davit.http.server;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The durations that clients and events use: {@code 2000ms}, {@code 1.5s}, {@code 1h30m}. */
public final class Durations {
  private Durations() {}

  public static Optional<Duration> parse(String text) {
    try {
      return Optional.of(
          text.endsWith("ms")
              ? Duration.ofMillis(Long.parseLong(text, 0, text.length() - 2, 10))
              : Duration.parse("PT" + text));
    } catch (NumberFormatException | DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
