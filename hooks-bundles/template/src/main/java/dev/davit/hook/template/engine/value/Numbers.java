package dev.davit.hook.template.engine.value;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as Go does. */
public final class Numbers {
  private static final Pattern INTEGER =
      Pattern.compile("(?i)([-+]?)(0x|0o|0b|0(?=\\d)|)([0-9a-f]++)");
  private static final Pattern DECIMAL =
      Pattern.compile(
          "(?i)[-+]?((\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?|0x(?=\\.?[0-9a-f])[0-9a-f]*+\\.?[0-9a-f]*+p[-+]?\\d++)");

  private Numbers() {}

  /** In the base that its prefix gives. */
  public static Optional<Long> integer(String text) {
    Matcher match = INTEGER.matcher(text);
    if (!match.matches()) {
      return Optional.empty();
    }
    int radix =
        switch (match.group(2).toLowerCase(Locale.ROOT)) {
          case "0x" -> 16;
          case "0b" -> 2;
          case "" -> 10;
          default -> 8;
        };
    return integer(match.group(1) + match.group(3), radix);
  }

  public static Optional<Long> integer(String text, int radix) {
    try {
      return Optional.of(Long.parseLong(text, radix))
          .filter(_ -> text.chars().allMatch(c -> c < 0x80));
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }

  public static Optional<Double> decimal(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Optional.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
      case "nan" -> Optional.of(Double.NaN);
      default ->
          Optional.of(text)
              .filter(DECIMAL.asMatchPredicate())
              .map(Double::valueOf)
              .filter(Double::isFinite);
    };
  }
}
