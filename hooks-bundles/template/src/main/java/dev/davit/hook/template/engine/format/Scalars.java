package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Complex;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Applies a verb to a single value. Each gives null if the verb is not for that type. */
final class Scalars {
  private Scalars() {}

  static @Nullable String format(Object value, Verb verb) {
    return switch (value) {
      case String text -> text(text, verb);
      case Long number -> integer(number, verb);
      case Double number -> decimal(number, verb);
      case Boolean flag -> verb.isOneOf("tv") ? verb.pad(flag.toString()) : null;
      case Complex(double real, double imaginary) when decimal(real, verb) != null -> {
        char letter = verb.letter() == 'v' ? 'g' : (char) verb.letter();
        Verb signed = new Verb(verb.flags() + "+", verb.width(), verb.precision(), letter);
        yield "(" + decimal(real, verb) + decimal(imaginary, signed) + "i)";
      }
      default -> null;
    };
  }

  private static @Nullable String text(String whole, Verb verb) {
    if (verb.isOneOf("xX")) {
      return verb.pad(hex(Bytes.of(whole), verb));
    }
    boolean cut =
        verb.precision() >= 0 && verb.precision() < whole.codePointCount(0, whole.length());
    String text = cut ? whole.substring(0, whole.offsetByCodePoints(0, verb.precision())) : whole;
    if (verb.letter() == 'q' && verb.has('#') && fitsBackquotes(text)) {
      return verb.pad("`" + text + "`");
    }
    if (verb.letter() == 'q' || verb.isGoSyntax()) {
      return verb.pad(Quoting.quote(text, '"', verb.letter() == 'q' && verb.has('+')));
    }
    return verb.isOneOf("sv") ? verb.pad(text) : null;
  }

  private static boolean fitsBackquotes(String text) {
    return text.codePoints()
        .noneMatch(c -> (c < ' ' && c != '\t') || c == '`' || c == 0x7f || Bytes.isRaw(c));
  }

  private static String hex(byte[] bytes, Verb verb) {
    int count = verb.precision() < 0 ? bytes.length : Math.min(bytes.length, verb.precision());
    String prefix = verb.has('#') && count > 0 ? "0x" : "";
    String text =
        verb.has(' ')
            ? HexFormat.ofDelimiter(" ").withPrefix(prefix).formatHex(bytes, 0, count)
            : prefix + HexFormat.of().formatHex(bytes, 0, count);
    return verb.letter() == 'X' ? text.toUpperCase(Locale.ROOT) : text;
  }

  private static @Nullable String integer(long number, Verb verb) {
    boolean valid =
        number >= 0
            && number <= Character.MAX_CODE_POINT
            && Character.getType((int) number) != Character.SURROGATE;
    String character = verb.isOneOf("cqU") ? Character.toString(valid ? (int) number : 0xfffd) : "";
    return switch (verb.letter()) {
      case 'd', 'v' -> digits(number, 10, "", verb);
      case 'b' -> digits(number, 2, verb.has('#') ? "0b" : "", verb);
      case 'o' -> digits(number, 8, verb.has('#') && number != 0 ? "0" : "", verb);
      case 'O' -> digits(number, 8, "0o", verb);
      case 'x' -> digits(number, 16, verb.has('#') ? "0x" : "", verb);
      case 'X' -> digits(number, 16, verb.has('#') ? "0x" : "", verb).toUpperCase(Locale.ROOT);
      case 'c' -> verb.pad(character);
      case 'q' -> verb.pad(Quoting.quote(character, '\'', verb.has('+')));
      case 'U' -> {
        boolean shown = verb.has('#') && valid && Quoting.isPrintable((int) number);
        yield verb.pad("U+%04X".formatted(number) + (shown ? " '" + character + "'" : ""), " ");
      }
      default -> null;
    };
  }

  private static String digits(long number, int radix, String prefix, Verb verb) {
    String sign = number < 0 ? "-" : verb.plus();
    String digits = Long.toString(number, radix).substring(number < 0 ? 1 : 0);
    if (number == 0 && verb.precision() == 0) {
      return verb.pad("", " ");
    }
    boolean zeros = verb.precision() < 0 && verb.has('0') && !verb.has('-');
    int least = zeros ? verb.width() - sign.length() : verb.precision();
    return verb.pad(sign + prefix + "0".repeat(Math.max(0, least - digits.length())) + digits, " ");
  }

  private static @Nullable String decimal(double number, Verb verb) {
    if (!verb.isOneOf("vbeEfFgGxX")) {
      return null;
    }
    char letter = verb.letter() == 'v' ? 'g' : Character.toLowerCase((char) verb.letter());
    int precision = verb.precision() < 0 && verb.isOneOf("eEfF") ? 6 : verb.precision();
    String text = Floats.format(number, letter, precision);
    if (!Double.isFinite(number)) {
      return verb.pad(Double.isNaN(number) ? verb.plus() + text : text, " ");
    }
    if (verb.has('#') && verb.isOneOf("gG")) {
      text = Floats.padded(number, precision < 0 ? 6 : Math.max(1, precision));
    }
    if (verb.has('#') && verb.isOneOf("eEfFgG") && !text.contains(".")) {
      text = text.contains("e") ? text.replace("e", ".e") : text + ".";
    }
    text = verb.isOneOf("EGX") ? text.toUpperCase(Locale.ROOT) : text;
    String sign = text.startsWith("-") ? "-" : verb.plus();
    text = text.substring(text.startsWith("-") ? 1 : 0);
    int zeros = verb.has('0') && !verb.has('-') ? verb.width() - sign.length() - text.length() : 0;
    return verb.pad(sign + "0".repeat(Math.max(0, zeros)) + text, " ");
  }
}
