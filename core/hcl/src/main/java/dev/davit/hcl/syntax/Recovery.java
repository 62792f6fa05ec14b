package dev.davit.hcl.syntax;

/** Finds where to go on reading after a syntax error, so that one mistake gives one message. */
final class Recovery {
  private Recovery() {}

  /** The end of the attribute or block that starts at an offset, judged by its brackets. */
  static int endOfItem(Cursor in, int start) {
    int indentation = in.indentation(start);
    int braces = 0;
    int brackets = 0;
    int at = start;
    while (at < in.text.length()) {
      char c = in.text.charAt(at);
      if (c == '\n' && braces == 0 && (brackets <= 0 || startsItem(in, at + 1, indentation))) {
        return at;
      }
      if (c == '}' && braces == 0) {
        return at == start ? at + 1 : at;
      }
      braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      brackets += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
      at = endOfToken(in, at);
    }
    return in.text.length();
  }

  private static boolean startsItem(Cursor in, int line, int indentation) {
    int name = in.blanksEnd(line);
    int after = in.charAt(in.blanksEnd(in.nameEnd(name)));
    return name - line <= indentation && in.nameEnd(name) > name && "={\"".indexOf(after) >= 0;
  }

  private static int endOfToken(Cursor in, int at) {
    if (in.charAt(at) == '"') {
      int end = at + 1;
      while (end < in.text.length() && in.charAt(end) != '"' && in.charAt(end) != '\n') {
        end += in.charAt(end) == '\\' && in.charAt(end + 1) != '\n' ? 2 : 1;
      }
      return in.charAt(end) == '"' ? end + 1 : end;
    }
    if (in.charAt(at) == '#' || in.text.startsWith("//", at)) {
      return in.lineEnd(at);
    }
    if (in.text.startsWith("/*", at)) {
      int close = in.text.indexOf("*/", at + 2);
      return close < 0 ? in.text.length() : close + 2;
    }
    return in.text.startsWith("<<", at) ? endOfHeredoc(in, at) : at + 1;
  }

  private static int endOfHeredoc(Cursor in, int start) {
    int name = in.blanksEnd(start + (in.charAt(start + 2) == '-' ? 3 : 2));
    String marker = in.text.substring(name, in.nameEnd(name));
    if (marker.isEmpty()) {
      return name;
    }
    for (int line = in.lineEnd(name) + 1; line < in.text.length(); line = in.lineEnd(line) + 1) {
      if (TemplateParser.closes(in, line, marker)) {
        return in.lineEnd(line);
      }
    }
    return in.text.length();
  }
}
