package dev.davit.hcl.syntax;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Limits;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.value.Values;
import java.util.Locale;

/** A position in a source. Looking for a token skips the blanks and comments before it. */
final class Cursor {
  static final int END = -1;

  final Source source;
  final String text;
  int position;

  /** Inside brackets a newline is a blank; elsewhere it ends an attribute. */
  boolean skipsNewlines;

  int depth;
  private final Diagnostics diagnostics;
  private int errors;

  Cursor(Source source, Diagnostics diagnostics) {
    this.source = source;
    this.text = source.text();
    this.diagnostics = diagnostics;
  }

  int charAt(int index) {
    return index < text.length() ? text.charAt(index) : END;
  }

  /** Where the next token starts. The position stays put, so that ranges end with a token. */
  int next() {
    int at = position;
    while (true) {
      int c = charAt(at);
      if (c == ' ' || c == '\t' || (c == '\n' && skipsNewlines)) {
        at++;
      } else if (c == '#' || (c == '/' && charAt(at + 1) == '/')) {
        at = lineEnd(at);
      } else if (c == '/' && charAt(at + 1) == '*') {
        int close = text.indexOf("*/", at + 2);
        if (close < 0) {
          throw error(at, at + 2, "This comment is never closed with */.");
        }
        at = close + 2;
      } else {
        return at;
      }
    }
  }

  int peek() {
    return charAt(next());
  }

  boolean sees(String symbol) {
    return text.startsWith(symbol, next());
  }

  boolean accept(String symbol) {
    int at = next();
    boolean found = text.startsWith(symbol, at);
    if (found) {
      position = at + symbol.length();
    }
    return found;
  }

  void expect(String symbol, String purpose) {
    if (!accept(symbol)) {
      throw expected("\"" + symbol + "\" " + purpose);
    }
  }

  void skipNewlines() {
    while (peek() == '\n') {
      position = next() + 1;
    }
  }

  boolean seesName() {
    int at = next();
    return nameEnd(at) > at;
  }

  boolean acceptKeyword(String keyword) {
    int at = next();
    return nameEnd(at) == at + keyword.length() && accept(keyword);
  }

  String name(String purpose) {
    if (!seesName()) {
      throw expected(purpose);
    }
    int start = next();
    position = nameEnd(start);
    return text.substring(start, position);
  }

  int nameEnd(int start) {
    int at = start;
    while (at < text.length()) {
      int c = text.codePointAt(at);
      boolean fits =
          at == start
              ? c == '_' || Character.isUnicodeIdentifierStart(c)
              : c == '-'
                  || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
      if (!fits) {
        break;
      }
      at += Character.charCount(c);
    }
    return at;
  }

  int digitsEnd(int start) {
    int at = start;
    while (charAt(at) >= '0' && charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  int blanksEnd(int start) {
    int at = start;
    while (charAt(at) == ' ' || charAt(at) == '\t') {
      at++;
    }
    return at;
  }

  int lineEnd(int start) {
    int newline = text.indexOf('\n', start);
    return newline < 0 ? text.length() : newline;
  }

  /** The indentation of the line that holds an offset. */
  int indentation(int offset) {
    int start = text.lastIndexOf('\n', offset - 1) + 1;
    return blanksEnd(start) - start;
  }

  /** Goes one level deeper. The limit keeps parsing and evaluation within any thread's stack. */
  void descend() {
    if (++depth > Limits.DEPTH) {
      throw error(position, position, "Nesting is deeper than the limit of " + Limits.DEPTH + ".");
    }
  }

  Range from(int start) {
    return source.range(start, position);
  }

  SyntaxError error(int start, int end, String message) {
    return new SyntaxError(source.range(start, Math.min(end, text.length())), message);
  }

  SyntaxError expected(String what) {
    int at = next();
    int end = at < text.length() ? Math.max(nameEnd(at), text.offsetByCodePoints(at, 1)) : at;
    return error(at, end, "Expected " + what + ", but found " + describe(at, end));
  }

  private String describe(int start, int end) {
    int c = charAt(start);
    return switch (c) {
      case END -> "the end of the file.";
      case '\n' -> "the end of the line.";
      case '"' -> "a string.";
      case '\'', '`', '“', '”', '‘', '’' ->
          (char) c + ". Strings are written in plain double quotes (\").";
      default ->
          Character.isISOControl(c)
                  || Character.isSpaceChar(c)
                  || Character.isIdentifierIgnorable(c)
              ? String.format(Locale.ROOT, "the invisible character U+%04X.", c)
              : Values.quote(text.substring(start, end)) + ".";
    };
  }

  void report(SyntaxError error) {
    errors++;
    diagnostics.add(error.diagnostic);
  }

  int errors() {
    return errors;
  }
}
