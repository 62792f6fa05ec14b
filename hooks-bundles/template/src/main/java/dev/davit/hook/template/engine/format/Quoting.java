package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Bytes;
import java.util.HexFormat;

/** Go's ways of quoting and escaping text. */
public final class Quoting {
  private static final HexFormat LOWER = HexFormat.of();
  private static final HexFormat UPPER = LOWER.withUpperCase();

  private Quoting() {}

  /** As a constant in Go's own syntax. */
  public static String quote(String text, char quote, boolean asciiOnly) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int c : text.codePoints().toArray()) {
      int simple = ("\7\b\f\n\r\t\13\\" + quote).indexOf(c);
      if (simple >= 0) {
        out.append('\\').append(("abfnrtv\\" + quote).charAt(simple));
      } else if (isPrintable(c) && (c < 0x80 || !asciiOnly)) {
        out.appendCodePoint(c);
      } else if (c < 0x80 || Bytes.isRaw(c)) {
        out.append("\\x").append(LOWER.toHexDigits(c, 2));
      } else {
        out.append(c > 0xffff ? "\\U" : "\\u").append(LOWER.toHexDigits(c, c > 0xffff ? 8 : 4));
      }
    }
    return out.append(quote).toString();
  }

  static boolean isPrintable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SPACE_SEPARATOR ->
          c == ' ';
      default -> true;
    };
  }

  public static String html(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&#34;")
        .replace("'", "&#39;")
        .replace('\0', (char) 0xfffd);
  }

  public static String javaScript(String text) {
    StringBuilder out = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if ("\\'\"".indexOf(c) >= 0) {
        out.append('\\').appendCodePoint(c);
      } else if ("<>&=".indexOf(c) >= 0 || !(isPrintable(c) || c == 0x7f || Bytes.isRaw(c))) {
        out.append("\\u").append("%04X".formatted(c));
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  public static String query(String text) {
    StringBuilder out = new StringBuilder();
    for (byte b : Bytes.of(text)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || "-_.~".indexOf(b) >= 0)) {
        out.append((char) b);
      } else {
        out.append(b == ' ' ? "+" : "%" + UPPER.toHexDigits(b));
      }
    }
    return out.toString();
  }
}
