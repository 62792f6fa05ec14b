package dev.davit.jobspec.codec;

import dev.davit.hcl.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Go writes them, such as {@code 1h30m} or {@code 1.5s}, in nanoseconds. */
public final class Durations {
  private static final int LONGEST = 100;
  private static final Pattern PART = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)(ns|[uµμ]s|ms|s|m|h)");

  private Durations() {}

  public static long parse(String text) {
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    if (text.substring(at).equals("0")) {
      return 0;
    }
    Matcher part = PART.matcher(text);
    BigInteger total = BigInteger.ZERO;
    do {
      if (text.length() > LONGEST || !part.region(at, text.length()).lookingAt()) {
        throw new ValueException(
            "Expected a duration such as \"90s\" or \"1h30m\"; the units are ns, us, ms, s, m and h.");
      }
      BigDecimal unit = BigDecimal.valueOf(nanosIn(part.group(2)));
      total = total.add(new BigDecimal(part.group(1)).multiply(unit).toBigInteger());
      at = part.end();
    } while (at < text.length());
    if (total.bitLength() >= Long.SIZE) {
      throw new ValueException("A duration can be at most 292 years.");
    }
    return text.startsWith("-") ? -total.longValue() : total.longValue();
  }

  public static String print(long nanos) {
    if (nanos != 0 && nanos > -1_000_000 && nanos < 1_000_000) {
      return nanos + "ns";
    }
    String iso = Duration.ofNanos(nanos).abs().toString();
    return (nanos < 0 ? "-" : "") + iso.substring("PT".length()).toLowerCase(Locale.ROOT);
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
