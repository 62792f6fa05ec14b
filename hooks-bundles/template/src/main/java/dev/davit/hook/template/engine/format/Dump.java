package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Values;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Shows a value with its types and sizes, for {@code spew_sdump}. */
public final class Dump {
  private final Printer out;
  private final Budget budget;

  private Dump(Budget budget) {
    this.out = new Printer(budget);
    this.budget = budget;
  }

  public static String of(List<Object> values, Budget budget) {
    Dump dump = new Dump(budget);
    for (Object value : values) {
      dump.value(value, 0);
      dump.out.append("\n");
    }
    return dump.out.text();
  }

  private void value(Object given, int depth) {
    budget.descend(depth);
    Object value = Values.scalar(given);
    out.append("(" + (value == Nil.NIL ? "interface {}" : Values.typeOf(value)) + ") ");
    switch (value) {
      case String text ->
          out.append(length(Bytes.of(text).length) + Quoting.quote(text, '"', false));
      case List<?> list -> {
        out.append(list.isEmpty() ? "" : "(len=%s cap=%<s) ".formatted(list.size()));
        members(list, depth, item -> value(item, depth + 1));
      }
      case Dict dict -> {
        out.append(length(dict.size()));
        entries(dict, depth, key -> value(key, depth + 1));
      }
      case Struct struct -> entries(struct.fields(), depth, out::append);
      default -> out.value(value, Verb.PLAIN, depth);
    }
  }

  private void entries(Map<String, Object> entries, int depth, Consumer<String> key) {
    members(
        entries.entrySet(),
        depth,
        entry -> {
          key.accept(entry.getKey());
          out.append(": ");
          value(entry.getValue(), depth + 1);
        });
  }

  private <T> void members(Collection<T> members, int depth, Consumer<T> write) {
    String separator = "\n";
    out.append("{");
    for (T member : members) {
      out.append(separator + " ".repeat(depth + 1));
      write.accept(member);
      separator = ",\n";
    }
    out.append("\n" + " ".repeat(depth) + "}");
  }

  private static String length(int length) {
    return length == 0 ? "" : "(len=" + length + ") ";
  }
}
