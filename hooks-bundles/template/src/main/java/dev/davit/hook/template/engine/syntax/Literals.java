package dev.davit.hook.template.engine.syntax;

import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Complex;
import dev.davit.hook.template.engine.value.Numbers;
import java.io.ByteArrayOutputStream;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads Go's string, character and number constants. */
final class Literals {
  private static final Pattern MISPLACED_UNDERSCORE =
      Pattern.compile("__|_$|_\\.|\\._|^[-+]?_|_[-+]|[-+]_");

  private Literals() {}

  static String string(Cursor cursor) {
    int start = cursor.offset();
    if (cursor.take("`")) {
      if (!cursor.skipPast("`")) {
        throw new SyntaxError(start, "the raw string is not closed");
      }
      String raw = cursor.since(start);
      return raw.substring(1, raw.length() - 1).replace("\r", "");
    }
    return quoted(cursor, "\"");
  }

  static long character(Cursor cursor) {
    String text = quoted(cursor, "'");
    if (text.codePointCount(0, text.length()) != 1) {
      throw cursor.error("single quotes hold one character; a string needs double quotes");
    }
    int c = text.codePointAt(0);
    return Bytes.isRaw(c) ? c & 0xff : c;
  }

  private static String quoted(Cursor cursor, String quote) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    cursor.take(quote);
    while (!cursor.take(quote)) {
      int start = cursor.offset();
      if (cursor.atEnd() || cursor.peek() == '\n') {
        throw cursor.error("the quoted string is not closed");
      } else if (cursor.take("\\")) {
        escape(cursor, quote, bytes);
      } else {
        cursor.moveTo(start + (Character.isSurrogatePair(cursor.peek(), cursor.peek(1)) ? 2 : 1));
        bytes.writeBytes(Bytes.of(cursor.since(start)));
      }
    }
    return Bytes.text(bytes.toByteArray());
  }

  private static void escape(Cursor cursor, String quote, ByteArrayOutputStream bytes) {
    int simple = ("abfnrtv\\" + quote).indexOf(cursor.peek());
    if (simple >= 0) {
      cursor.moveTo(cursor.offset() + 1);
      bytes.write(("\7\b\f\n\r\t\13\\" + quote).charAt(simple));
    } else if (cursor.take("x")) {
      bytes.write(digits(cursor, 2, 16, 0xff));
    } else if (cursor.peek() == 'u' || cursor.peek() == 'U') {
      int count = cursor.peek() == 'u' ? 4 : 8;
      cursor.takeOneOf("uU");
      int c = digits(cursor, count, 16, Character.MAX_CODE_POINT);
      if (Character.getType(c) == Character.SURROGATE) {
        throw badEscape(cursor);
      }
      bytes.writeBytes(Bytes.of(Character.toString(c)));
    } else {
      bytes.write(digits(cursor, 3, 8, 0xff));
    }
  }

  private static int digits(Cursor cursor, int count, int radix, int most) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      int digit = cursor.peek() < 0x80 ? Character.digit(cursor.peek(), radix) : -1;
      value = value * radix + digit;
      if (digit < 0 || value > most) {
        throw badEscape(cursor);
      }
      cursor.moveTo(cursor.offset() + 1);
    }
    return (int) value;
  }

  private static SyntaxError badEscape(Cursor cursor) {
    return cursor.error("a backslash in a quoted string starts no known escape");
  }

  static Object number(Cursor cursor) {
    try {
      String first = scan(cursor);
      if (cursor.take("i")) {
        return finish(cursor, new Complex(0, decimal(first)));
      }
      if ((cursor.peek() == '+' || cursor.peek() == '-') && !cursor.atClose()) {
        Complex both = new Complex(decimal(first), decimal(scan(cursor)));
        if (!cursor.take("i")) {
          throw new NumberFormatException();
        }
        return finish(cursor, both);
      }
      boolean hex = first.contains("x");
      if (first.contains(".") || first.contains(hex ? "p" : "e")) {
        return finish(cursor, decimal(first));
      }
      return finish(cursor, Numbers.integer(first).orElseThrow(NumberFormatException::new));
    } catch (NumberFormatException _) {
      throw cursor.error("a number is malformed or too large");
    }
  }

  private static Object finish(Cursor cursor, Object number) {
    if (cursor.atLetterOrDigit()) {
      throw new NumberFormatException();
    }
    return number;
  }

  private static double decimal(String text) {
    return Numbers.decimal(text).orElseThrow(NumberFormatException::new);
  }

  private static String scan(Cursor cursor) {
    int start = cursor.offset();
    cursor.takeOneOf("+-");
    boolean zero = cursor.take("0");
    boolean hex = zero && cursor.takeOneOf("xX");
    if (zero && !hex) {
      cursor.takeOneOf("oObB");
    }
    String digits = hex ? "0123456789abcdefABCDEF_" : "0123456789_";
    skipAll(cursor, digits);
    if (cursor.take(".")) {
      skipAll(cursor, digits);
    }
    if (cursor.takeOneOf(hex ? "pP" : "eE")) {
      cursor.takeOneOf("+-");
      skipAll(cursor, "0123456789_");
    }
    String text = cursor.since(start);
    if (MISPLACED_UNDERSCORE.matcher(text).find()) {
      throw new NumberFormatException();
    }
    return text.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static void skipAll(Cursor cursor, String characters) {
    while (characters.indexOf(cursor.peek()) >= 0) {
      cursor.moveTo(cursor.offset() + 1);
    }
  }
}
