package dev.davit.api.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as job files write them, such as {@code 1h30m} or {@code 1.5s}. It has no state, so any
 * thread may use it without blocking.
 */
public final class Durations {
  private static final int LONGEST = 100;
  private static final Pattern PART = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)(ns|[uµμ]s|ms|s|m|h)");

  private Durations() {}

  /** Empty if it is no duration, or is over 292 years. It may have a sign. */
  public static Optional<Duration> parse(String text) {
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    if (text.substring(at).equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Matcher part = PART.matcher(text);
    BigInteger total = BigInteger.ZERO;
    do {
      if (text.length() > LONGEST || !part.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      BigDecimal unit = BigDecimal.valueOf(nanosIn(part.group(2)));
      total = total.add(new BigDecimal(part.group(1)).multiply(unit).toBigInteger());
      at = part.end();
    } while (at < text.length());
    return total.bitLength() >= Long.SIZE
        ? Optional.empty()
        : Optional.of(
            Duration.ofNanos(text.startsWith("-") ? -total.longValue() : total.longValue()));
  }

  private static long nanosIn(String unit) {
    return switch (unit) {
      case "h" -> 3_600_000_000_000L;
      case "m" -> 60_000_000_000L;
      case "s" -> 1_000_000_000L;
      case "ms" -> 1_000_000L;
      case "ns" -> 1L;
      default -> 1_000L;
    };
  }
}
