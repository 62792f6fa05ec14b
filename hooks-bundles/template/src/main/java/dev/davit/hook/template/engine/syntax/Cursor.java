package dev.davit.hook.template.engine.syntax;

/** A position in a template's text, and the delimiters and words around it. */
final class Cursor {
  private static final String SPACES = " \t\r\n";

  private final String text;
  private final String left;
  private final String right;
  private int at;

  Cursor(String text, String left, String right) {
    this.text = text;
    this.left = left.isEmpty() ? "{{" : left;
    this.right = right.isEmpty() ? "}}" : right;
  }

  int offset() {
    return at;
  }

  void moveTo(int offset) {
    at = offset;
  }

  boolean atEnd() {
    return at >= text.length();
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  String since(int start) {
    return text.substring(start, at);
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  boolean takeOneOf(String characters) {
    boolean found = !atEnd() && characters.indexOf(peek()) >= 0;
    at += found ? 1 : 0;
    return found;
  }

  /** Moves just past the next occurrence, if there is one. */
  boolean skipPast(String end) {
    int found = text.indexOf(end, at);
    at = found < 0 ? at : found + end.length();
    return found >= 0;
  }

  /** The text up to the next action, less what that action trims. */
  String takeText() {
    int start = at;
    int open = text.indexOf(left, at);
    at = open < 0 ? text.length() : open;
    int end = at;
    if (open >= 0 && trimsLeft()) {
      while (end > start && isSpace(text.charAt(end - 1))) {
        end--;
      }
    }
    return text.substring(start, end);
  }

  private boolean trimsLeft() {
    return peek(left.length()) == '-' && isSpace(peek(left.length() + 1));
  }

  private boolean trimsRight() {
    return isSpace(peek()) && peek(1) == '-' && text.startsWith(right, at + 2);
  }

  void open() {
    at += left.length() + (trimsLeft() ? 2 : 0);
  }

  boolean atClose() {
    return trimsRight() || text.startsWith(right, at);
  }

  /** Leaves an action, with the spaces that it trims. */
  void close(String context) {
    skipSpaces();
    if (!atClose()) {
      throw unexpected(context);
    }
    boolean trims = trimsRight();
    at += right.length() + (trims ? 2 : 0);
    while (trims && isSpace(peek())) {
      at++;
    }
  }

  boolean skipSpaces() {
    int start = at;
    while (isSpace(peek()) && !atClose()) {
      at++;
    }
    return at > start;
  }

  boolean atLetterOrDigit() {
    return !atEnd() && (peek() == '_' || Character.isLetterOrDigit(text.codePointAt(at)));
  }

  /** Letters and digits; perhaps none. */
  String takeWord() {
    int start = at;
    while (atLetterOrDigit()) {
      at = text.offsetByCodePoints(at, 1);
    }
    if (!atEnd() && !isSpace(peek()) && ".,|:()".indexOf(peek()) < 0 && !atClose()) {
      throw unexpected("a name");
    }
    return since(start);
  }

  /** The word that starts here, without moving. */
  String peekWord() {
    int start = at;
    String word = atLetterOrDigit() && !Character.isDigit(peek()) ? takeWord() : "";
    at = start;
    return word;
  }

  SyntaxError unexpected(String context) {
    if (atEnd()) {
      return error("the action is not closed with " + right);
    }
    int c = text.codePointAt(at);
    String found = c > ' ' && c < 0x7f ? "\"" + (char) c + "\"" : "U+%04X".formatted(c);
    return error("unexpected " + (atClose() ? right : found) + " in " + context);
  }

  SyntaxError error(String message) {
    return new SyntaxError(at, message);
  }

  private static boolean isSpace(char c) {
    return SPACES.indexOf(c) >= 0;
  }
}
