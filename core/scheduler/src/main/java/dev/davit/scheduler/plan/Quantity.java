package dev.davit.scheduler.plan;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A device's amount with a unit, such as "2 GiB" or "1.5 GHz".
 *
 * @param unit with no prefix: B, B/s, Hz or W
 */
record Quantity(BigDecimal amount, String unit) {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,30}(?:\\.\\d{1,30})?) *(m|[kKMGTPE]i?)?(B|B/s|Hz|W)");
  private static final String PREFIXES = "KMGTPE";

  static Optional<Quantity> parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    return parts.matches()
        ? Optional.of(
            new Quantity(
                new BigDecimal(parts.group(1)).multiply(factor(parts.group(2))), parts.group(3)))
        : Optional.empty();
  }

  /** The same text for the same amount. */
  String digits() {
    return amount.stripTrailingZeros().toPlainString();
  }

  private static BigDecimal factor(@Nullable String prefix) {
    if (prefix == null || prefix.equals("m")) {
      return prefix == null ? BigDecimal.ONE : new BigDecimal("0.001");
    }
    int power = PREFIXES.indexOf(Character.toUpperCase(prefix.charAt(0))) + 1;
    return BigDecimal.valueOf(prefix.endsWith("i") ? 1024 : 1000).pow(power);
  }
}
