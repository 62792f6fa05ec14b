package dev.davit.wire;

import dev.davit.api.data.Data;
import java.time.Duration;
import java.time.format.DateTimeParseException;

/** Durations as an agent's configuration writes them. */
public final class Durations {
  private Durations() {}

  /**
   * Zero if the key is absent.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Duration setting(Data block, String key) {
    String text = block.text(key);
    try {
      return text.endsWith("ms")
          ? Duration.ofMillis(Long.parseLong(text, 0, text.length() - 2, 10))
          : Duration.parse("PT" + (text.isEmpty() ? "0s" : text));
    } catch (NumberFormatException | DateTimeParseException e) {
      throw new IllegalArgumentException(
          key + " must be a duration such as \"90s\" or \"1h30m\"", e);
    }
  }
}
