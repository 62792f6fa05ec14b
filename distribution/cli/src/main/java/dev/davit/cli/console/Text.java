package dev.davit.cli.console;

import java.util.HexFormat;

/** Keeps text from jobs, tasks and agents from being taken as orders by a terminal. */
public final class Text {
  private Text() {}

  /** The text on one line, with each control character spelled out. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(isControl(c) ? escape(c) : String.valueOf(c));
      }
    }
    return shown.toString();
  }

  /** JSON of the same meaning. Its writer has escaped only the controls of ASCII. */
  static String visibleJson(String json) {
    StringBuilder shown = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c != '\n' && isControl(c)) {
        shown.append(escape(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** Includes the marks that break lines, or turn the direction of writing around. */
  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static String escape(char c) {
    return "\\u" + HexFormat.of().toHexDigits(c);
  }

  /** How many columns the text takes, if it has no control characters. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += width(text.codePointAt(i));
    }
    return width;
  }

  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || Character.isEmojiPresentation(c)
            || (c >= 0x3000 && c <= 0x33ff) // Kana, and East Asian punctuation
            || (c >= 0xac00 && c <= 0xd7a3) // Hangul
            || (c >= 0xff01 && c <= 0xff60); // Full-width forms
    return wide ? 2 : 1;
  }
}
