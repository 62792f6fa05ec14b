package dev.davit.hook.template.engine.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes floating-point numbers as Go does. A negative precision means as few digits as do. */
public final class Floats {
  private Floats() {}

  /** The verb is one of {@code b e f g x}. */
  public static String format(double value, char verb, int precision) {
    if (Double.isNaN(value)) {
      return "NaN";
    }
    if (Double.isInfinite(value)) {
      return value > 0 ? "+Inf" : "-Inf";
    }
    String sign = Math.copySign(1, value) < 0 ? "-" : "";
    double size = Math.abs(value);
    BigDecimal number = precision < 0 ? shortest(size) : new BigDecimal(size);
    return sign
        + switch (verb) {
          case 'e' -> scientific(number, precision < 0 ? number.precision() - 1 : precision);
          case 'f' ->
              (precision < 0 ? number : number.setScale(precision, RoundingMode.HALF_EVEN))
                  .toPlainString();
          case 'b' -> binary(size);
          case 'x' -> hexadecimal(size, precision);
          default -> general(number, precision);
        };
  }

  private static BigDecimal shortest(double value) {
    // Java writes two digits even where one would do.
    BigDecimal number = BigDecimal.valueOf(value);
    BigDecimal oneDigit = number.round(new MathContext(1));
    return (oneDigit.doubleValue() == value ? oneDigit : number).stripTrailingZeros();
  }

  private static BigDecimal round(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
  }

  private static int exponent(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }

  private static String scientific(BigDecimal exact, int decimals) {
    BigDecimal number = round(exact, decimals + 1);
    int exponent = exponent(number);
    return number.movePointLeft(exponent).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        + power('e', exponent);
  }

  private static String general(BigDecimal exact, int precision) {
    BigDecimal number = precision < 0 ? exact : round(exact, Math.max(1, precision));
    int exponent = exponent(number);
    return exponent < -4 || exponent >= (precision < 0 ? 6 : Math.max(1, precision))
        ? scientific(number, number.precision() - 1)
        : number.toPlainString();
  }

  /** With exactly this many significant digits, as {@code %#g} asks. */
  static String padded(double value, int digits) {
    int exponent = exponent(round(new BigDecimal(value), digits));
    return exponent < -4 || exponent >= digits
        ? format(value, 'e', digits - 1)
        : format(value, 'f', digits - 1 - exponent);
  }

  private static String binary(double value) {
    int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
    return (long) Math.scalb(value, -exponent) + (exponent < 0 ? "p" : "p+") + exponent;
  }

  private static String hexadecimal(double value, int precision) {
    String text =
        precision > 0
            ? String.format(Locale.ROOT, "%." + precision + "a", value)
            : Double.toHexString(value).replace(".0p", "p");
    int p = text.indexOf('p');
    return text.substring(0, p) + power('p', Integer.parseInt(text.substring(p + 1)));
  }

  private static String power(char letter, int exponent) {
    int size = Math.abs(exponent);
    return letter + (exponent < 0 ? "-" : "+") + (size < 10 ? "0" : "") + size;
  }
}
