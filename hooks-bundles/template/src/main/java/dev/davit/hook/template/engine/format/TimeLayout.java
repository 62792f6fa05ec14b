package dev.davit.hook.template.engine.format;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a time, in UTC, after one of Go's layouts: how 15:04:05 on 2 January 2006 would look. */
public final class TimeLayout {
  public static final String RFC_3339 = "2006-01-02T15:04:05Z07:00";
  static final String RFC_3339_NANO = "2006-01-02T15:04:05.999999999Z07:00";
  static final String DEFAULT = "2006-01-02 15:04:05.999999999 -0700 MST";

  private static final Pattern ELEMENT =
      Pattern.compile(
          "January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2|_2(?!006)|[1-5]|PM|pm"
              + "|[-Z]07(0000|:00:00|00|:00)?|[.,](0++|9++)(?!\\d)");

  private TimeLayout() {}

  public static String format(Instant instant, String layout) {
    OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
    return ELEMENT
        .matcher(layout)
        .replaceAll(match -> Matcher.quoteReplacement(element(time, match.group())));
  }

  private static String element(OffsetDateTime time, String element) {
    int hour = (time.getHour() + 11) % 12 + 1;
    int width = element.length();
    return switch (element) {
      case "January" -> name(time.getMonth());
      case "Jan" -> name(time.getMonth()).substring(0, 3);
      case "Monday" -> name(time.getDayOfWeek());
      case "Mon" -> name(time.getDayOfWeek()).substring(0, 3);
      case "MST" -> "UTC";
      case "2006" -> padded(time.getYear(), width, "0");
      case "06" -> padded(time.getYear() % 100, width, "0");
      case "1", "01" -> padded(time.getMonthValue(), width, "0");
      case "2", "02" -> padded(time.getDayOfMonth(), width, "0");
      case "_2" -> padded(time.getDayOfMonth(), width, " ");
      case "002" -> padded(time.getDayOfYear(), width, "0");
      case "__2" -> padded(time.getDayOfYear(), width, " ");
      case "15" -> padded(time.getHour(), width, "0");
      case "3", "03" -> padded(hour, width, "0");
      case "4", "04" -> padded(time.getMinute(), width, "0");
      case "5", "05" -> padded(time.getSecond(), width, "0");
      case "PM" -> time.getHour() < 12 ? "AM" : "PM";
      case "pm" -> time.getHour() < 12 ? "am" : "pm";
      default ->
          switch (element.charAt(0)) {
            case 'Z' -> "Z";
            case '-' -> element.replace("-07", "+00");
            default -> fraction(time.getNano(), element);
          };
    };
  }

  private static String fraction(int nanos, String element) {
    String digits = padded(nanos, 9, "0").substring(0, Math.min(9, element.length() - 1));
    digits = element.endsWith("9") ? digits.replaceFirst("0+$", "") : digits;
    return digits.isEmpty() ? "" : element.charAt(0) + digits;
  }

  private static String name(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }

  private static String padded(int number, int width, String filler) {
    String digits = Integer.toString(number);
    return filler.repeat(Math.max(0, width - digits.length())) + digits;
  }
}
