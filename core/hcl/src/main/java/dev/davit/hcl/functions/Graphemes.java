package dev.davit.hcl.functions;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts and cuts text by characters as a reader sees them. */
final class Graphemes {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private Graphemes() {}

  static int count(String text) {
    return (int) GRAPHEME.matcher(text).results().count();
  }

  static String slice(String text, long offset, long length) {
    int start = offsetAfter(text, 0, offset);
    return text.substring(start, offsetAfter(text, start, length));
  }

  static String reverse(String text) {
    char[] reversed = new char[text.length()];
    for (Matcher each = GRAPHEME.matcher(text); each.find(); ) {
      text.getChars(each.start(), each.end(), reversed, text.length() - each.end());
    }
    return new String(reversed);
  }

  private static int offsetAfter(String text, int start, long count) {
    Matcher each = GRAPHEME.matcher(text).region(start, text.length());
    int offset = start;
    for (long i = 0; i < count && each.find(); i++) {
      offset = each.end();
    }
    return offset;
  }
}
