package dev.davit.hcl;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message for the author of a file, with the place that it is about if there is one. */
public record Diagnostic(Severity severity, @Nullable Range range, String message) {
  private static final int CONTEXT = 100;
  private static final int MAX_MESSAGE = 2000;

  /** An error makes the file unusable; a warning does not. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public Diagnostic {
    message = message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message;
  }

  public static Diagnostic error(@Nullable Range range, String message) {
    return new Diagnostic(Severity.ERROR, range, message);
  }

  public static Diagnostic warning(@Nullable Range range, String message) {
    return new Diagnostic(Severity.WARNING, range, message);
  }

  /** The place and the message, then the source line with a marker. No final newline. */
  public String render() {
    String headline = severity.name().toLowerCase(Locale.ROOT) + ": " + printable(message);
    return range == null ? headline : range + ": " + headline + excerpt(range);
  }

  private static String excerpt(Range range) {
    String text = range.source().text();
    int newline = text.indexOf('\n', range.start());
    int from = Math.max(range.lineStart(), range.start() - CONTEXT);
    int to = Math.min(newline < 0 ? text.length() : newline, range.start() + CONTEXT);
    if (from == to) {
      return "";
    }
    String number = "  " + range.line();
    StringBuilder marker = new StringBuilder(" ".repeat(number.length())).append(" | ");
    text.substring(from, range.start())
        .codePoints()
        .forEach(c -> marker.append(c == '\t' ? '\t' : ' '));
    marker.repeat('^', Math.max(1, text.codePointCount(range.start(), Math.min(to, range.end()))));
    return "\n" + number + " | " + printable(text.substring(from, to)) + "\n" + marker;
  }

  // A file must not be able to send control sequences to its reader's terminal.
  private static String printable(String text) {
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .map(c -> Character.isISOControl(c) && c != '\t' && c != '\n' ? '?' : c)
        .forEach(result::appendCodePoint);
    return result.toString();
  }
}
