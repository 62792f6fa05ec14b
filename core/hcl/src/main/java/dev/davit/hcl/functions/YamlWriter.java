package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.value.Budget;
import java.util.Locale;
import java.util.Map;

/** Writes YAML in Nomad's layout, which no emitter library reproduces. */
final class YamlWriter {
  private static final int WIDTH = 80;
  private static final int LONGEST_SIMPLE_KEY = 128;
  private static final String ESCAPED = "\0\7\b\t\n\13\f\r\33\"\\\205\u2028\u2029";
  private static final String ESCAPES = "0abtnvfre\"\\NLP";

  private final StringBuilder out = new StringBuilder();
  private final Budget budget;
  private int lineStart;

  private YamlWriter(Budget budget) {
    this.budget = budget;
  }

  static String write(Value value, Budget budget) {
    YamlWriter writer = new YamlWriter(budget);
    writer.value(value, 0);
    writer.startLine(0);
    boolean plain = value instanceof Value.Numeric || value instanceof Value.Bool || value.isNull();
    return writer.out + (plain ? "...\n" : "");
  }

  /** Starts where the output stands; further lines get the indentation. */
  private void value(Value value, int indent) {
    switch (value) {
      case Value.Text text -> string(text.value(), Math.max(2, indent));
      case Value.Sequence sequence when isBlock(sequence) -> {
        for (int i = 0; i < sequence.elements().size(); i++) {
          if (i > 0) {
            startLine(indent);
          }
          out.append("- ");
          value(sequence.elements().get(i), indent + 2);
        }
      }
      case Value.Mapping mapping when isBlock(mapping) -> {
        int start = out.length();
        for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
          if (out.length() > start) {
            startLine(indent);
          }
          entry(entry.getKey(), entry.getValue(), indent);
        }
      }
      default -> out.append(JsonWriter.write(value));
    }
  }

  private void entry(String key, Value value, int indent) {
    if (key.contains("\n") || key.length() > LONGEST_SIMPLE_KEY) {
      out.append("? ");
      string(key, indent + 2);
      startLine(indent);
      out.append(": ");
      value(value, indent + 2);
      return;
    }
    quoted(key, -1);
    out.append(':');
    int inner = value instanceof Value.Sequence ? indent : indent + 2;
    if (isBlock(value)) {
      startLine(inner);
    } else {
      out.append(' ');
    }
    value(value, inner);
  }

  private static boolean isBlock(Value value) {
    return (value instanceof Value.Sequence sequence && !sequence.elements().isEmpty())
        || (value instanceof Value.Mapping mapping && !mapping.entries().isEmpty());
  }

  private void string(String text, int indent) {
    boolean literal =
        text.contains("\n")
            && !text.contains(" \n")
            && !text.endsWith(" ")
            && text.codePoints().allMatch(c -> c == '\n' || isPrintable(c));
    if (!literal) {
      quoted(text, indent);
      return;
    }
    out.append('|').append(text.startsWith(" ") || text.startsWith("\n") ? "2" : "");
    out.append(!text.endsWith("\n") ? "-" : text.equals("\n") || text.endsWith("\n\n") ? "+" : "");
    newline();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        newline();
      } else {
        if (out.length() == lineStart) {
          startLine(indent);
        }
        out.append(text.charAt(i));
      }
    }
  }

  /** Folds long lines at a space, unless the indentation is negative. */
  private void quoted(String text, int indent) {
    out.append('"');
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      if (c == ' '
          && indent >= 0
          && out.length() - lineStart > WIDTH
          && i > 0
          && i < text.length() - 1
          && text.charAt(i - 1) != ' ') {
        startLine(indent);
        out.append(text.charAt(i + 1) == ' ' ? "\\" : "");
      } else if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
      } else if (isPrintable(c)) {
        out.appendCodePoint(c);
      } else {
        budget.spend(Budget.ELEMENT);
        out.append(
            String.format(
                Locale.ROOT, c <= 0xff ? "\\x%02X" : c <= 0xffff ? "\\u%04X" : "\\U%08X", c));
      }
    }
    out.append('"');
  }

  private static boolean isPrintable(int c) {
    return (c >= ' ' && c <= '~')
        || (c >= 0xa0 && c <= 0xfffd && c != 0xfeff && c != 0x2028 && c != 0x2029);
  }

  private void startLine(int indent) {
    if (out.length() > lineStart) {
      newline();
    }
    budget.spend(indent);
    out.repeat(' ', indent);
  }

  private void newline() {
    lineStart = out.append('\n').length();
  }
}
