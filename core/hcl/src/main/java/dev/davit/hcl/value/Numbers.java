package dev.davit.hcl.value;

import dev.davit.hcl.Limits;
import dev.davit.hcl.ValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers are decimal, with about the precision of the 512 bits that Nomad computes with. */
public final class Numbers {
  public static final MathContext PRECISION = new MathContext(160, RoundingMode.HALF_EVEN);

  // Fewer digits are shown and compared than are kept, so that 1 / 3 * 3 is 1.
  private static final MathContext SHOWN = new MathContext(154, RoundingMode.HALF_EVEN);

  private Numbers() {}

  public static BigDecimal normalize(BigDecimal number) {
    if (number.signum() != 0
        && Math.abs((long) number.precision() - number.scale()) > Limits.DIGITS) {
      throw outOfRange();
    }
    return number.round(PRECISION).stripTrailingZeros();
  }

  public static BigDecimal shown(BigDecimal number) {
    return number.round(SHOWN).stripTrailingZeros();
  }

  public static String print(BigDecimal number) {
    return shown(number).toPlainString();
  }

  public static BigDecimal parse(String text) {
    if (text.length() > 2 * Limits.DIGITS) {
      throw outOfRange();
    }
    try {
      if (text.chars().allMatch(c -> c < 128)) {
        return normalize(new BigDecimal(text));
      }
    } catch (NumberFormatException e) {
      throw notNumeric(text);
    }
    throw notNumeric(text);
  }

  public static long whole(BigDecimal number) {
    try {
      return shown(number).longValueExact();
    } catch (ArithmeticException e) {
      throw new ValueException(
          "Expected a whole number that fits 64 bits, but found " + print(number) + ".");
    }
  }

  private static ValueException notNumeric(String text) {
    return new ValueException("Expected a number, but found " + Values.quote(text) + ".");
  }

  private static ValueException outOfRange() {
    return new ValueException("The number is past the limit of " + Limits.DIGITS + " digits.");
  }
}
