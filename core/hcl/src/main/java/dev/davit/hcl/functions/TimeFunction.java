package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Numbers;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** RFC 3339 timestamps. */
enum TimeFunction implements Builtin {
  FORMATDATE,
  TIMEADD;

  @Override
  public Arity arity() {
    return Arity.exactly(2);
  }

  @Override
  public Value call(Arguments in) {
    in.budget().spend((long) Budget.ELEMENT * (in.string(0).length() + in.string(1).length()));
    return Value.of(
        switch (this) {
          case FORMATDATE -> format(in.string(0), parse(in.string(1)));
          case TIMEADD ->
              print(
                  parse(in.string(0)).plusNanos(nanoseconds(in.string(1))),
                  "uuuu-MM-dd'T'HH:mm:ssXXX");
        });
  }

  private static OffsetDateTime parse(String text) {
    String problem = Values.quote(text) + " is not a timestamp such as 2026-01-31T12:00:00Z.";
    if (!text.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)")) {
      throw new ValueException(problem);
    }
    try {
      return OffsetDateTime.parse(text);
    } catch (DateTimeException e) {
      throw new ValueException(problem);
    }
  }

  private static String print(OffsetDateTime time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }

  private static String format(String format, OffsetDateTime time) {
    StringBuilder result = new StringBuilder();
    int at = 0;
    while (at < format.length()) {
      char c = format.charAt(at);
      int end = at + 1;
      if (c == '\'') {
        end = quoteEnd(format, at);
        result.append(end == at + 2 ? "'" : format.substring(at + 1, end - 1).replace("''", "'"));
      } else if (c < 128 && Character.isLetter(c)) {
        while (end < format.length() && format.charAt(end) == c) {
          end++;
        }
        result.append(field(format.substring(at, end), time));
      } else {
        result.append(c);
      }
      at = end;
    }
    return result.toString();
  }

  private static int quoteEnd(String format, int start) {
    int close = format.indexOf('\'', start + 1);
    while (close > start + 1 && format.startsWith("''", close)) {
      close = format.indexOf('\'', close + 2);
    }
    if (close < 0) {
      throw new ValueException("A quote in the format is never closed.");
    }
    return close + 1;
  }

  private static String field(String code, OffsetDateTime time) {
    return switch (code) {
      case "YYYY", "YY" -> print(time, code.replace('Y', 'u'));
      case "MMMM", "MMM", "MM", "M", "EEEE", "EEE", "mm", "m", "ss", "s" -> print(time, code);
      case "DD", "D", "HH", "H" -> print(time, code.toLowerCase(Locale.ROOT));
      case "hh", "h" -> print(time, code.toUpperCase(Locale.ROOT));
      case "AA" -> time.getHour() < 12 ? "AM" : "PM";
      case "aa" -> time.getHour() < 12 ? "am" : "pm";
      case "ZZZZZ" -> print(time, "xxx");
      case "ZZZZ" -> print(time, "xx");
      case "ZZZ" -> time.getOffset().getTotalSeconds() == 0 ? "UTC" : print(time, "xx");
      case "Z" -> print(time, "XXX");
      default ->
          throw new ValueException(
              Values.quote(code) + " is not a date field. Put plain letters in single quotes.");
    };
  }

  private static long nanoseconds(String duration) {
    String unsigned = duration.replaceFirst("^[-+]", "");
    Matcher part =
        Pattern.compile("\\G(\\d++\\.?\\d*+|\\.\\d++)(ns|us|µs|μs|ms|s|m|h)").matcher(unsigned);
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    while (part.find()) {
      total =
          total.add(Numbers.parse(part.group(1)).multiply(BigDecimal.valueOf(unit(part.group(2)))));
      end = part.end();
    }
    if (!unsigned.equals("0")
        && (end == 0 || end < unsigned.length() || total.toBigInteger().bitLength() >= Long.SIZE)) {
      throw new ValueException(
          Values.quote(duration) + " is not a duration such as 1h30m, of at most 292 years.");
    }
    return duration.startsWith("-") ? -total.longValue() : total.longValue();
  }

  private static long unit(String name) {
    return switch (name) {
      case "h" -> 3_600_000_000_000L;
      case "m" -> 60_000_000_000L;
      case "s" -> 1_000_000_000;
      case "ms" -> 1_000_000;
      case "ns" -> 1;
      default -> 1_000;
    };
  }
}
