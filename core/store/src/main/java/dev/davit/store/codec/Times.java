package dev.davit.store.codec;

import java.time.Duration;
import java.time.Instant;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Instants and durations as nanoseconds, which are far quicker to read than text. Only what is too
 * large for that is written in ISO 8601.
 */
final class Times {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long MOST_SECONDS = Long.MAX_VALUE / NANOS_PER_SECOND - 1;

  private Times() {}

  static void write(JsonGenerator out, Instant time) {
    write(out, time, time.getEpochSecond(), time.getNano());
  }

  static void write(JsonGenerator out, Duration span) {
    write(out, span, span.getSeconds(), span.getNano());
  }

  private static void write(JsonGenerator out, Object whole, long seconds, int nanos) {
    if (seconds >= -MOST_SECONDS && seconds <= MOST_SECONDS) {
      out.writeNumber(seconds * NANOS_PER_SECOND + nanos);
    } else {
      out.writeString(whole.toString());
    }
  }

  static Instant instant(JsonParser in) {
    return in.hasToken(JsonToken.VALUE_STRING)
        ? Instant.parse(in.getString())
        : Instant.ofEpochSecond(0, in.getLongValue());
  }

  static Duration duration(JsonParser in) {
    return in.hasToken(JsonToken.VALUE_STRING)
        ? Duration.parse(in.getString())
        : Duration.ofNanos(in.getLongValue());
  }
}
