package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.util.List;
import java.util.Map;

/** Writes JSON with Go's numbers, escapes and indentation. */
public final class JsonWriter {
  private final StringBuilder out = new StringBuilder();
  private final boolean pretty;
  private final String escaped;
  private final Budget budget;

  private JsonWriter(boolean pretty, boolean forHtml, Budget budget) {
    this.pretty = pretty;
    this.escaped = forHtml ? "<>&\u2028\u2029" : "\u2028\u2029";
    this.budget = budget;
  }

  public static String write(Object value, boolean pretty, boolean forHtml, Budget budget) {
    JsonWriter writer = new JsonWriter(pretty, forHtml, budget);
    writer.value(value, 0);
    return writer.out.toString();
  }

  private void value(Object value, int depth) {
    budget.descend(depth);
    budget.fit(out.length());
    switch (Documents.simplify(value)) {
      case Nil _ -> out.append("null");
      case String text -> out.append(quote(text, escaped));
      case Double number -> out.append(number(number));
      case List<?> list -> {
        out.append('[');
        for (int i = 0; i < list.size(); i++) {
          startMember(i, depth + 1);
          value(list.get(i), depth + 1);
        }
        close(']', list.isEmpty(), depth);
      }
      case Map<?, ?> map -> {
        out.append('{');
        int i = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          startMember(i++, depth + 1);
          out.append(quote(entry.getKey().toString(), escaped)).append(pretty ? ": " : ":");
          value(entry.getValue(), depth + 1);
        }
        close('}', map.isEmpty(), depth);
      }
      case Object scalar -> out.append(scalar);
    }
  }

  private void startMember(int index, int depth) {
    out.append(index > 0 ? "," : "");
    if (pretty) {
      out.append('\n').repeat("  ", depth);
    }
  }

  private void close(char bracket, boolean empty, int depth) {
    if (!empty) {
      startMember(0, depth);
    }
    out.append(bracket);
  }

  private static String number(double number) {
    if (!Double.isFinite(number)) {
      throw new Failure("JSON has no infinity or NaN");
    }
    double size = Math.abs(number);
    return size != 0 && (size < 1e-6 || size >= 1e21)
        ? Floats.format(number, 'e', -1).replace("e-0", "e-")
        : Floats.format(number, 'f', -1);
  }

  /** Escapes what must be, and these characters too. */
  static String quote(String text, String escaped) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int c : text.codePoints().toArray()) {
      int simple = "\"\\\b\f\n\r\t".indexOf(c);
      if (simple >= 0) {
        quoted.append('\\').append("\"\\bfnrt".charAt(simple));
      } else if (c < ' ' || escaped.indexOf(c) >= 0 || Bytes.isRaw(c)) {
        quoted.append("\\u").append("%04x".formatted(Bytes.isRaw(c) ? 0xfffd : c));
      } else {
        quoted.appendCodePoint(c);
      }
    }
    return quoted.append('"').toString();
  }
}
