package dev.davit.hcl.syntax;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Range;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.value.Spaces;
import dev.davit.hcl.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Reads one quoted string or heredoc. */
final class TemplateParser {
  private static final List<String> DIRECTIVES = List.of("if", "else", "endif", "for", "endfor");

  private final Cursor in;
  private final ExpressionParser expressions;
  private final List<Piece> pieces = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private boolean trimsNext;

  TemplateParser(Cursor in, ExpressionParser expressions) {
    this.in = in;
    this.expressions = expressions;
  }

  Node quoted() {
    int start = in.next();
    in.position = start + 1;
    for (int c = in.charAt(in.position); c != '"'; c = in.charAt(in.position)) {
      if (c == '\n' || c == Cursor.END) {
        throw in.error(
            start,
            in.position,
            "This string is not closed on its line. For several lines, use \\n or a heredoc.");
      } else if (c == '\\') {
        escape();
      } else {
        content();
      }
    }
    in.position++;
    endText();
    return new TemplateAssembler(in, in.from(start), pieces).assemble();
  }

  Node heredoc() {
    int start = in.next();
    boolean indented = in.charAt(start + 2) == '-';
    int name = start + (indented ? 3 : 2);
    int nameEnd = in.nameEnd(name);
    if (nameEnd == name || in.charAt(nameEnd) != '\n') {
      throw in.error(
          start,
          in.lineEnd(start),
          "A heredoc starts with <<NAME or <<-NAME, and nothing, not even a space, may follow on that line.");
    }
    String marker = in.text.substring(name, nameEnd);
    in.position = nameEnd + 1;
    while (!closes(in, in.position, marker)) {
      while (in.charAt(in.position) != '\n') {
        if (in.charAt(in.position) == Cursor.END) {
          throw in.error(
              start, nameEnd, "This heredoc never ends: no line holds just " + marker + ".");
        }
        content();
      }
      content();
      endText();
    }
    in.position = in.lineEnd(in.position);
    if (indented) {
      unindent();
    }
    return new TemplateAssembler(in, in.from(start), pieces).assemble();
  }

  static boolean closes(Cursor in, int line, String marker) {
    int start = in.blanksEnd(line);
    return in.text.startsWith(marker, start)
        && in.blanksEnd(start + marker.length()) == in.lineEnd(start);
  }

  private void content() {
    char c = in.text.charAt(in.position);
    boolean sigil = c == '$' || c == '%';
    if (sigil && in.charAt(in.position + 1) == '{') {
      sequence(c == '$');
    } else if (sigil && in.charAt(in.position + 1) == c && in.charAt(in.position + 2) == '{') {
      text.append(c).append('{');
      in.position += 3;
    } else {
      text.append(c);
      in.position++;
    }
  }

  private void escape() {
    int start = in.position++;
    int c = in.charAt(in.position);
    int simple = "nrt\"\\".indexOf(c);
    int end = start + (c == 'u' ? 6 : 10);
    long code = c == 'u' || c == 'U' ? hex(start + 2, end) : -1;
    if (simple >= 0) {
      text.append("\n\r\t\"\\".charAt(simple));
      in.position++;
    } else if (code >= 0
        && code <= Character.MAX_CODE_POINT
        && Character.getType((int) code) != Character.SURROGATE) {
      text.appendCodePoint((int) code);
      in.position = end;
    } else if (in.errors() <= Limits.DIAGNOSTICS) {
      in.report(
          in.error(
              start,
              start + 2,
              "This is not an escape sequence; those are \\n, \\r, \\t, \\\", \\uNNNN and \\UNNNNNNNN. For a backslash, write \\\\."));
    }
  }

  private long hex(int start, int end) {
    for (int at = start; at < end; at++) {
      if (!HexFormat.isHexDigit(in.charAt(at))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigitsToLong(in.text, start, end);
  }

  private void sequence(boolean interpolation) {
    int start = in.position;
    endText();
    in.position += 2;
    if (in.charAt(in.position) == '~') {
      in.position++;
      if (!pieces.isEmpty() && pieces.getLast() instanceof Piece.Text last) {
        pieces.set(pieces.size() - 1, new Piece.Text(Spaces.stripTrailing(last.text())));
      }
    }
    boolean outer = expressions.skipNewlines(true);
    try {
      pieces.add(
          interpolation ? new Piece.Interpolation(expressions.expression()) : directive(start));
      trimsNext = in.accept("~}");
      if (!trimsNext) {
        in.expect("}", "after the expression");
      }
    } catch (SyntaxError e) {
      // Most often the text was meant for a shell or another program.
      char sigil = in.text.charAt(start);
      throw e.withAdvice(" To keep " + sigil + "{ as text, write " + sigil + sigil + "{.");
    }
    expressions.skipNewlines(outer);
  }

  private Piece directive(int start) {
    String keyword = in.name("\"if\" or \"for\"");
    Range range = in.from(start);
    return switch (keyword) {
      case "if" -> new Piece.If(range, expressions.expression());
      case "for" -> new Piece.For(range, expressions.loop());
      case "else", "endif", "endfor" -> new Piece.Closer(range, keyword);
      default ->
          throw new SyntaxError(
              range,
              Values.quote(keyword)
                  + " is not a template directive."
                  + Suggestions.didYouMean(keyword, DIRECTIVES));
    };
  }

  private void endText() {
    if (!text.isEmpty()) {
      pieces.add(
          new Piece.Text(trimsNext ? Spaces.stripLeading(text.toString()) : text.toString()));
      text.setLength(0);
    }
    trimsNext = false;
  }

  /** Removes the indentation that all lines but the blank ones share. */
  private void unindent() {
    Map<Integer, String> lineStarts = new HashMap<>();
    int shared = Integer.MAX_VALUE;
    boolean startsLine = true;
    for (int i = 0; i < pieces.size(); i++) {
      String piece = pieces.get(i) instanceof Piece.Text(String written) ? written : "";
      boolean endsLine = piece.endsWith("\n");
      String content = Spaces.stripLeading(piece);
      if (startsLine && !(endsLine && content.isEmpty())) {
        shared = Math.min(shared, piece.length() - content.length());
        lineStarts.put(i, piece);
      }
      startsLine = endsLine;
    }
    if (shared > 0) {
      for (Map.Entry<Integer, String> line : lineStarts.entrySet()) {
        pieces.set(line.getKey(), new Piece.Text(line.getValue().substring(shared)));
      }
    }
  }
}
