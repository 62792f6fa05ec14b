package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Nil;
import java.math.BigInteger;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes YAML with the quoting, key order and line folding of Go's library. */
public final class YamlWriter {
  private static final int WIDTH = 80;
  private static final String ESCAPED = "\0\7\b\t\n\13\f\r\33\"\\\205\u2028\u2029";
  private static final Pattern TIME_OR_BASE_60 =
      Pattern.compile(
          "\\d{4}-\\d\\d?-\\d\\d?([Tt ]\\d\\d?:\\d\\d?:\\d\\d?(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)?)?"
              + "|[-+]?\\d[\\d_]*+(:[0-5]?\\d)++(\\.[\\d_]*)?");
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("^([ #,\\[\\]{}&*!|>'\"%@`]|[-?:]( |$)|---|\\.\\.\\.)|:( |$)| #| $");

  private final StringBuilder out = new StringBuilder();
  private final Budget budget;
  private int lineStart;

  private YamlWriter(Budget budget) {
    this.budget = budget;
  }

  public static String write(Object value, Budget budget) {
    YamlWriter writer = new YamlWriter(budget);
    writer.value(value, 0, 0);
    return writer.out.toString().strip();
  }

  /** Starts where the output stands; further lines get the indentation. */
  private void value(Object value, int indent, int depth) {
    budget.descend(depth);
    budget.fit(out.length());
    switch (Documents.simplify(value)) {
      case Nil _ -> out.append("null");
      case String text -> string(text, Math.max(2, indent));
      case Double number ->
          out.append(
              Floats.format(number, 'g', -1)
                  .replace("+Inf", ".inf")
                  .replace("Inf", ".inf")
                  .replace("NaN", ".nan"));
      case List<?> list -> {
        out.append(list.isEmpty() ? "[]" : "");
        for (int i = 0; i < list.size(); i++) {
          if (i > 0) {
            startLine(indent);
          }
          out.append("- ");
          value(list.get(i), indent + 2, depth + 1);
        }
      }
      case Map<?, ?> map -> mapping(map, indent, depth + 1);
      case Object scalar -> out.append(scalar);
    }
  }

  private void mapping(Map<?, ?> map, int indent, int depth) {
    out.append(map.isEmpty() ? "{}" : "");
    List<String> keys = map.keySet().stream().map(Object::toString).collect(Collectors.toList());
    if (map instanceof Dict) {
      keys.sort(YamlWriter::compareKeys);
    }
    for (int i = 0; i < keys.size(); i++) {
      if (i > 0) {
        startLine(indent);
      }
      string(keys.get(i), -1);
      out.append(':');
      Object value = Documents.simplify(Objects.requireNonNull(map.get(keys.get(i))));
      int inner = value instanceof List ? indent : indent + 2;
      if ((value instanceof List<?> list && !list.isEmpty())
          || (value instanceof Map<?, ?> nested && !nested.isEmpty())) {
        startLine(inner);
      } else {
        out.append(' ');
      }
      value(value, inner, depth);
    }
  }

  /** Signs first, then numbers by their value, then letters. */
  private static int compareKeys(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      int endA = endOfNumber(a, i);
      int endB = endOfNumber(b, j);
      int order =
          endA > i && endB > j
              ? new BigInteger(a.substring(i, endA)).compareTo(new BigInteger(b.substring(j, endB)))
              : Integer.compare(rank(a.charAt(i)), rank(b.charAt(j)));
      if (order != 0) {
        return order;
      }
      i = Math.max(endA, i + 1);
      j = Math.max(endB, j + 1);
    }
    return Integer.compare(a.length() - i, b.length() - j);
  }

  private static int endOfNumber(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  private static int rank(char c) {
    return c + (Character.isLetter(c) ? 0x20000 : c >= '0' && c <= '9' ? 0x10000 : 0);
  }

  /** A key, whose indentation is negative, stays on one line. */
  private void string(String text, int indent) {
    boolean printable = text.codePoints().allMatch(c -> c == '\n' || isPrintable(c));
    boolean lines = text.contains("\n");
    if (text.codePoints().anyMatch(Bytes::isRaw)) {
      out.append("!!binary ").append(Base64.getEncoder().encodeToString(Bytes.of(text)));
    } else if (lines && printable && indent >= 0 && !text.contains(" \n") && !text.endsWith(" ")) {
      literal(text, indent);
    } else if (lines
        || !printable
        || !(YamlScalars.resolve(text) instanceof String)
        || TIME_OR_BASE_60.matcher(text).matches()) {
      folded("\"" + escape(text) + "\"", indent);
    } else if (NEEDS_QUOTES.matcher(text).find()) {
      folded("'" + text.replace("'", "''") + "'", indent);
    } else {
      folded(text, indent);
    }
  }

  private void literal(String text, int indent) {
    out.append('|').append(text.startsWith(" ") || text.startsWith("\n") ? "2" : "");
    out.append(!text.endsWith("\n") ? "-" : text.equals("\n") || text.endsWith("\n\n") ? "+" : "");
    for (String line : text.split("\n", -1)) {
      lineStart = out.append('\n').length();
      budget.fit(out.length());
      out.repeat(' ', line.isEmpty() ? 0 : indent).append(line);
    }
  }

  /** Breaks a long line at a single space. */
  private void folded(String text, int indent) {
    int margin = text.startsWith("\"") || text.startsWith("'") ? 2 : 1;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == ' '
          && indent >= 0
          && out.length() - lineStart > WIDTH
          && i >= margin
          && i < text.length() - margin
          && text.charAt(i - 1) != ' '
          && text.charAt(i + 1) != ' ') {
        startLine(indent);
      } else {
        out.append(text.charAt(i));
      }
    }
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (ESCAPED.indexOf(c) >= 0) {
        escaped.append('\\').append("0abtnvfre\"\\NLP".charAt(ESCAPED.indexOf(c)));
      } else if (isPrintable(c)) {
        escaped.appendCodePoint(c);
      } else {
        String format = c <= 0xff ? "\\x%02X" : c <= 0xffff ? "\\u%04X" : "\\U%08X";
        escaped.append(format.formatted(c));
      }
    }
    return escaped.toString();
  }

  private static boolean isPrintable(int c) {
    return (c >= ' ' && c <= '~')
        || (c >= 0xa0 && c <= 0xfffd && c != 0xfeff && c != 0x2028 && c != 0x2029);
  }

  private void startLine(int indent) {
    if (out.length() > lineStart) {
      lineStart = out.append('\n').length();
    }
    budget.fit(out.length());
    out.repeat(' ', indent);
  }
}
