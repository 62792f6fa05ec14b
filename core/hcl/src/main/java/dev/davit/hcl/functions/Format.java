package dev.davit.hcl.functions;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Numbers;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One directive of {@code format}, such as {@code %-8.2f}. An absent precision is -1. */
record Format(String flags, int width, int precision, char verb) {
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "%([-+ #0]*+)(\\d{1,9})?(?:\\.(\\d{0,9}))?(?:\\[([1-9]\\d{0,8})])?([a-zA-Z])");

  static String apply(String format, List<Value> values, Budget budget) {
    budget.spend(format.length());
    StringBuilder result = new StringBuilder();
    Matcher directive = DIRECTIVE.matcher(format);
    int next = 0;
    int used = 0;
    int at = 0;
    while (at < format.length()) {
      if (format.charAt(at) != '%' || format.startsWith("%%", at)) {
        result.append(format.charAt(at));
        at += format.charAt(at) == '%' ? 2 : 1;
        continue;
      }
      if (!directive.region(at, format.length()).lookingAt()) {
        throw new ValueException(
            "The format is not valid at "
                + Values.quote(format.substring(at))
                + ". For a percent sign, write %%.");
      }
      next = number(directive.group(4), next + 1);
      if (next > values.size()) {
        throw new ValueException("There is no value for " + directive.group() + ".");
      }
      used = Math.max(used, next);
      Format parsed =
          new Format(
              directive.group(1),
              number(directive.group(2), 0),
              number(directive.group(3), -1),
              directive.group(5).charAt(0));
      budget.spend((long) parsed.width + parsed.precision);
      result.append(parsed.render(budget.weigh(values.get(next - 1))));
      at = directive.end();
    }
    if (used < values.size()) {
      throw new ValueException("The format uses " + used + " of the " + values.size() + " values.");
    }
    return result.toString();
  }

  private static int number(@Nullable String digits, int absent) {
    return digits == null ? absent : digits.isEmpty() ? 0 : Integer.parseInt(digits);
  }

  private String render(Value value) {
    return switch (verb) {
      case 'v' -> pad("", natural(value));
      case 't' -> Boolean.toString(value.asBool());
      case 's' -> pad("", cut(value.asString()));
      case 'q' -> pad("", JsonWriter.write(Value.of(cut(value.asString()))));
      case 'd' -> whole(value, 10, "");
      case 'b' -> whole(value, 2, "0b");
      case 'o' -> whole(value, 8, "0");
      case 'x' -> whole(value, 16, "0x");
      case 'X' -> whole(value, 16, "0x").toUpperCase(Locale.ROOT);
      case 'e', 'f', 'g' -> fractional(value, verb);
      case 'E', 'G' -> fractional(value, Character.toLowerCase(verb)).toUpperCase(Locale.ROOT);
      default -> throw new ValueException("%" + verb + " is not a format verb.");
    };
  }

  private String natural(Value value) {
    if (!flags.contains("#") && value instanceof Value.Numeric(BigDecimal number)) {
      return (number.signum() < 0 ? "-" : "") + general(Numbers.shown(number).abs(), -1);
    }
    return !flags.contains("#") && value instanceof Value.Text(String text)
        ? text
        : JsonWriter.write(value);
  }

  private String cut(String text) {
    return precision > 0 ? Graphemes.slice(text, 0, precision) : text;
  }

  private String whole(Value value, int radix, String prefix) {
    BigDecimal number = Numbers.shown(value.asNumber());
    if (number.scale() > 0) {
      throw new ValueException(
          "%" + verb + " needs a whole number, but found " + value.asString() + ".");
    }
    String digits = number.toBigInteger().abs().toString(radix);
    return pad(
        sign(number) + (flags.contains("#") ? prefix : ""),
        "0".repeat(Math.max(0, precision - digits.length())) + digits);
  }

  private String fractional(Value value, char style) {
    if (precision > Limits.DIGITS) {
      throw new ValueException("The precision is past the limit of " + Limits.DIGITS + " digits.");
    }
    BigDecimal number = Numbers.shown(value.asNumber());
    int places = precision < 0 ? 6 : precision;
    String digits =
        switch (style) {
          case 'e' -> scientific(number.abs(), places);
          case 'f' -> number.abs().setScale(places, RoundingMode.HALF_EVEN).toPlainString();
          default -> general(number.abs(), precision);
        };
    return pad(sign(number), digits);
  }

  private static String general(BigDecimal number, int digits) {
    BigDecimal rounded = digits < 0 ? number : round(number, Math.max(1, digits));
    int exponent = exponent(rounded);
    return exponent < -4 || exponent >= (digits < 0 ? 6 : Math.max(1, digits))
        ? scientific(rounded, rounded.precision() - 1)
        : rounded.toPlainString();
  }

  private static String scientific(BigDecimal number, int places) {
    BigDecimal rounded = round(number, places + 1);
    int exponent = exponent(rounded);
    return rounded.movePointLeft(exponent).setScale(places, RoundingMode.HALF_EVEN).toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static BigDecimal round(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
  }

  private static int exponent(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }

  private String sign(BigDecimal number) {
    return number.signum() < 0 ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
  }

  private String pad(String sign, String text) {
    int missing = width == 0 ? 0 : Math.max(0, width - sign.length() - Graphemes.count(text));
    if (flags.contains("-")) {
      return sign + text + " ".repeat(missing);
    }
    // A whole number that has a precision gets its zeros from that.
    return flags.contains("0") && (precision < 0 || "dboxX".indexOf(verb) < 0)
        ? sign + "0".repeat(missing) + text
        : " ".repeat(missing) + sign + text;
  }
}
