package dev.davit.why;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** How ids, times and strangers' text are shown. */
public final class Words {
  private static final int SHORT_ID = 8;

  private Words() {}

  public static String shortId(String id) {
    return id.substring(0, Math.min(id.length(), SHORT_ID));
  }

  public static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** In its two largest units. */
  public static String between(Instant from, Instant to) {
    Duration time = from.isBefore(to) ? Duration.between(from, to) : Duration.ZERO;
    if (time.toDays() > 0) {
      return time.toDays() + "d" + time.toHoursPart() + "h";
    }
    if (time.toHours() > 0) {
      return time.toHours() + "h" + time.toMinutesPart() + "m";
    }
    if (time.toMinutes() > 0) {
      return time.toMinutes() + "m" + time.toSecondsPart() + "s";
    }
    return time.toSeconds() > 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
  }

  /** One line that cannot steer a terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\e\\[[0-9;]*m", "")
        .replaceAll("[\\t\\r\\n]", " ")
        .replaceAll("\\p{Cc}", "?");
  }
}
