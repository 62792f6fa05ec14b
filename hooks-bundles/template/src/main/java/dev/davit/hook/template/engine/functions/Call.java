package dev.davit.hook.template.engine.functions;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.syntax.Term;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * The arguments of one call.
 *
 * @param words what was written for them; a piped one has none
 */
public record Call(List<Object> values, List<Term> words, Rendering rendering) {
  public int count() {
    return values.size();
  }

  public Object value(int index) {
    return values.get(index);
  }

  public Budget budget() {
    return rendering.budget();
  }

  List<Object> from(int index) {
    return values.subList(index, values.size());
  }

  public String text(int index) {
    if (Values.scalar(value(index)) instanceof String text) {
      budget().read(text);
      return text;
    }
    throw wrong(index, "a string");
  }

  /** Any value, as {@code print} gives it. */
  public String printed(int index) {
    return Printer.print(value(index), budget());
  }

  long integer(int index) {
    return switch (Values.plain(value(index))) {
      case Long number -> number;
      case Double number when isConstant(index) && number == Math.rint(number) ->
          number.longValue();
      default -> throw wrong(index, "an integer");
    };
  }

  /** An integer, cut down to what a size or a position can be. */
  int size(int index) {
    return Math.clamp(integer(index), -Integer.MAX_VALUE, Integer.MAX_VALUE);
  }

  /** A copy. Nil counts as empty. */
  List<Object> list(int index) {
    return switch (Values.plain(value(index))) {
      case List<?> list -> {
        budget().spend(4L * list.size());
        yield new ArrayList<Object>(list);
      }
      case Nil _ -> new ArrayList<>();
      default -> throw wrong(index, "a list");
    };
  }

  /** The map itself. Nil counts as empty. */
  Dict dict(int index) {
    return switch (Values.plain(value(index))) {
      case Dict dict -> dict;
      case Nil _ -> new Dict();
      default -> throw wrong(index, "a map");
    };
  }

  /** For messages: an argument is quoted only if it stands in the template's text anyway. */
  public String describe(int index) {
    return isConstant(index) ? "\"" + printed(index) + "\"" : "argument " + (index + 1);
  }

  private boolean isConstant(int index) {
    return index < words.size() && words.get(index) instanceof Term.Constant;
  }

  Failure wrong(int index, String expected) {
    Object value = value(index);
    return new Failure(
        "argument %s must be %s, but is %s"
            .formatted(index + 1, expected, value == Nil.NIL ? "missing" : Values.typeOf(value)));
  }
}
