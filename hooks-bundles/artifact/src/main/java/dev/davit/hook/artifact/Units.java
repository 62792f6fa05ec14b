package dev.davit.hook.artifact;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them. */
final class Units {
  private static final String PREFIXES = "kmgtp";
  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmgtp])(i?))?b?", Pattern.CASE_INSENSITIVE);

  private Units() {}

  static Optional<Long> bytes(String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (!size.matches()) {
      return Optional.empty();
    }
    String prefix = size.group(2);
    int power = prefix == null ? 0 : PREFIXES.indexOf(prefix.toLowerCase(Locale.ROOT)) + 1;
    int base = "i".equalsIgnoreCase(size.group(3)) ? 1024 : 1000;
    return Optional.of(Math.round(Double.parseDouble(size.group(1)) * Math.pow(base, power)));
  }

  static String show(long bytes) {
    int power = Math.min((Long.toString(bytes).length() - 1) / 3, PREFIXES.length());
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), "kMGTP".charAt(power - 1));
  }
}
