package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes TOML in the layout of Go's library: plain keys first, then indented tables. */
public final class TomlWriter {
  private final StringBuilder out = new StringBuilder();
  private final Budget budget;

  private TomlWriter(Budget budget) {
    this.budget = budget;
  }

  public static String write(Dict table, Budget budget) {
    TomlWriter writer = new TomlWriter(budget);
    writer.table(table, "", 0);
    return writer.out.toString().strip();
  }

  private void table(Map<?, ?> table, String path, int depth) {
    budget.descend(depth);
    Map<String, Object> nested = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : table.entrySet()) {
      Object value = Documents.simplify(entry.getValue());
      if (value instanceof Map || isListOfTables(value)) {
        nested.put(path + key(entry.getKey()), value);
      } else if (value != Nil.NIL) {
        out.repeat("  ", depth).append(key(entry.getKey())).append(" = ");
        inline(value, depth);
        out.append('\n');
      }
    }
    nested.forEach(
        (name, value) -> {
          boolean many = value instanceof List;
          for (Object item : value instanceof List<?> list ? list : List.of(value)) {
            budget.fit(out.length());
            out.append(many || depth == 0 ? "\n" : "").repeat("  ", depth);
            out.append(many ? "[[" + name + "]]\n" : "[" + name + "]\n");
            table((Map<?, ?>) Documents.simplify(item), name + ".", depth + 1);
          }
        });
  }

  private static boolean isListOfTables(Object value) {
    return value instanceof List<?> list
        && !list.isEmpty()
        && list.stream().allMatch(item -> Documents.simplify(item) instanceof Map);
  }

  private void inline(Object value, int depth) {
    budget.descend(depth);
    budget.fit(out.length());
    switch (Documents.simplify(value)) {
      case Nil _ -> throw new Failure("TOML has no nil");
      case String text -> out.append(JsonWriter.quote(text, "\177"));
      case Double number -> {
        String text = Floats.format(number, 'f', -1).toLowerCase(Locale.ROOT);
        out.append(text).append(Double.isFinite(number) && !text.contains(".") ? ".0" : "");
      }
      case List<?> list -> {
        out.append('[');
        for (int i = 0; i < list.size(); i++) {
          out.append(i > 0 ? ", " : "");
          inline(list.get(i), depth + 1);
        }
        out.append(']');
      }
      case Map<?, ?> map -> {
        int start = out.append('{').length();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.append(out.length() > start ? ", " : "").append(key(entry.getKey())).append(" = ");
          inline(entry.getValue(), depth + 1);
        }
        out.append('}');
      }
      case Object scalar -> out.append(scalar);
    }
  }

  private static String key(Object key) {
    String text = key.toString();
    return text.matches("[A-Za-z0-9_-]+") ? text : JsonWriter.quote(text, "\177");
  }
}
