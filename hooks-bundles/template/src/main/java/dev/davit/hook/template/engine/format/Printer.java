package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Complex;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes values as Go's {@code fmt} package does. */
public final class Printer {
  private final StringBuilder out = new StringBuilder();
  private final Budget budget;

  Printer(Budget budget) {
    this.budget = budget;
  }

  public static String print(Object value, Budget budget) {
    return value instanceof String text ? text : print(List.of(value), false, budget);
  }

  /** Puts a space between two values if asked to, or if neither is a string. */
  public static String print(List<Object> values, boolean spaced, Budget budget) {
    Printer printer = new Printer(budget);
    for (int i = 0; i < values.size(); i++) {
      if (i > 0
          && (spaced
              || !(values.get(i) instanceof String || values.get(i - 1) instanceof String))) {
        printer.append(" ");
      }
      printer.value(values.get(i), Verb.PLAIN, 0);
    }
    return printer.text();
  }

  String text() {
    return out.toString();
  }

  void append(String text) {
    budget.fit((long) out.length() + text.length());
    out.append(text);
  }

  void value(Object value, Verb verb, int depth) {
    budget.descend(depth);
    if (verb.letter() == 'T') {
      append(verb.pad(Values.typeOf(value)));
      return;
    }
    boolean syntax = verb.isGoSyntax();
    switch (verb.isOneOf("vsqxX") ? Values.scalar(value) : Values.plain(value)) {
      case Nil _ when depth > 0 -> append(syntax ? "interface {}(nil)" : "<nil>");
      case Nil _ when verb.letter() == 'v' -> append(verb.pad("<nil>"));
      case Instant time -> value(TimeLayout.format(time, TimeLayout.DEFAULT), verb, depth);
      case List<?> list -> {
        append(syntax ? Values.typeOf(list) + "{" : "[");
        for (int i = 0; i < list.size(); i++) {
          append(i == 0 ? "" : syntax ? ", " : " ");
          value(list.get(i), verb, depth + 1);
        }
        append(syntax ? "}" : "]");
      }
      case Dict dict -> {
        append(syntax ? Values.typeOf(dict) + "{" : "map[");
        entries(dict, verb, depth, key -> value(key, verb, depth + 1));
        append(syntax ? "}" : "]");
      }
      case Struct struct -> {
        boolean named = verb.letter() == 'v' && (syntax || verb.has('+'));
        append("{");
        entries(struct.fields(), verb, depth, named ? this::append : null);
        append("}");
      }
      case Object scalar -> scalar(scalar, verb);
    }
  }

  private void entries(
      Map<String, Object> entries, Verb verb, int depth, @Nullable Consumer<String> key) {
    String separator = "";
    for (Map.Entry<String, Object> entry : entries.entrySet()) {
      append(separator);
      if (key != null) {
        key.accept(entry.getKey());
        append(":");
      }
      value(entry.getValue(), verb, depth + 1);
      separator = verb.isGoSyntax() ? ", " : " ";
    }
  }

  private void scalar(Object value, Verb verb) {
    // The digits of a fraction cost far more than other characters.
    budget.steps(value instanceof Double || value instanceof Complex ? verb.precision() : 0);
    String text = Scalars.format(value, verb);
    if (text != null) {
      append(text);
    } else if (verb.letter() == 'v') {
      append("{}");
    } else {
      append("%!" + Character.toString(verb.letter()) + "(");
      typed(value, verb.as('v'));
      append(")");
    }
  }

  /** As in Go's complaints about a format: {@code int=1}. */
  void typed(Object value, Verb verb) {
    append(value == Nil.NIL ? "" : Values.typeOf(value) + "=");
    value(value, verb, 1);
  }
}
