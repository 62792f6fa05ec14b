package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import java.util.HexFormat;
import java.util.Map;

/** Writes JSON byte for byte as Nomad does: compact, keys in order, and safe inside HTML. */
final class JsonWriter {
  private final StringBuilder out = new StringBuilder();

  private JsonWriter() {}

  static String write(Value value) {
    JsonWriter writer = new JsonWriter();
    writer.value(value);
    return writer.out.toString();
  }

  private void value(Value value) {
    String separator = "";
    switch (value) {
      case Value.Text text -> string(text.value());
      case Value.Numeric _, Value.Bool _ -> out.append(value.asString());
      case Value.Null _, Value.Failed _ -> out.append("null");
      case Value.Sequence sequence -> {
        out.append('[');
        for (Value element : sequence.elements()) {
          out.append(separator);
          value(element);
          separator = ",";
        }
        out.append(']');
      }
      case Value.Mapping mapping -> {
        out.append('{');
        for (Map.Entry<String, Value> entry : mapping.entries().entrySet()) {
          out.append(separator);
          string(entry.getKey());
          out.append(':');
          value(entry.getValue());
          separator = ",";
        }
        out.append('}');
      }
    }
  }

  private void string(String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int simple = "\"\\\b\f\n\r\t".indexOf(c);
      if (simple >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(simple));
      } else if (c < ' ' || c == '<' || c == '>' || c == '&' || c == 0x2028 || c == 0x2029) {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }
}
