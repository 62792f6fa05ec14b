package dev.davit.hcl.functions;

import com.google.re2j.Pattern;
import dev.davit.hcl.value.Budget;
import java.lang.reflect.Field;

/**
 * Compiles patterns. To ignore case, the library follows a letter's cases until it is back at that
 * letter. For a letter that is newer than its tables, it would never get back.
 */
final class Patterns {
  private static final int FOLDED_RANGE = 1 << 18;
  private static final java.util.regex.Pattern WIDE_RANGE =
      java.util.regex.Pattern.compile("-(?:\\\\x\\{|\\\\?\\P{ASCII})");

  static {
    try {
      Field table = Class.forName("com.google.re2j.UnicodeTables").getDeclaredField("CASE_ORBIT");
      table.setAccessible(true);
      // This bundle's copy of the library is its own. These old Cyrillic forms get no other case.
      for (char letter = 0x1c80; letter <= 0x1c88; letter++) {
        ((char[]) table.get(null))[letter] = letter;
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("re2j has changed its tables", e);
    }
  }

  private Patterns() {}

  static Pattern compile(String pattern, Budget budget) {
    // Where case is ignored, the library visits each character of a range.
    long ranges = pattern.contains("(?") ? WIDE_RANGE.matcher(pattern).results().count() : 0;
    budget.spend(ranges * FOLDED_RANGE);
    return Pattern.compile(pattern);
  }
}
