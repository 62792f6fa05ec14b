package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.format.Printf;
import dev.davit.hook.template.engine.format.Quoting;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of the language itself. */
final class GoFunctions {
  private GoFunctions() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      // The interpreter evaluates these two itself, since they stop early.
      case "and", "or" -> atLeast(1, call -> call.values().getLast());
      case "not" -> takes(1, call -> !Values.isTrue(call.value(0)));
      case "eq" ->
          atLeast(2, call -> call.from(1).stream().anyMatch(other -> equal(call.value(0), other)));
      case "ne" -> takes(2, call -> !equal(call.value(0), call.value(1)));
      case "lt" -> takes(2, GoFunctions::less);
      case "le" -> takes(2, call -> less(call) || equal(call.value(0), call.value(1)));
      case "gt" -> takes(2, call -> !less(call) && !equal(call.value(0), call.value(1)));
      case "ge" -> takes(2, call -> !less(call));
      case "len" -> takes(1, call -> (long) length(call));
      case "index" -> atLeast(1, GoFunctions::index);
      case "slice" -> takes(1, 4, GoFunctions::slice);
      case "print" -> atLeast(0, call -> Printer.print(call.values(), false, call.budget()));
      case "println" ->
          atLeast(0, call -> Printer.print(call.values(), true, call.budget()) + "\n");
      case "printf", "spew_sprintf" ->
          atLeast(1, call -> Printf.format(call.text(0), call.from(1), call.budget()));
      case "html" -> atLeast(0, call -> Quoting.html(joined(call)));
      case "js" -> atLeast(0, call -> Quoting.javaScript(joined(call)));
      case "urlquery" -> atLeast(0, call -> Quoting.query(joined(call)));
      case "call" ->
          atLeast(
              1,
              call -> {
                throw call.wrong(0, "a function");
              });
      default -> null;
    };
  }

  private static String joined(Call call) {
    List<Object> values = new ArrayList<>(call.values());
    values.replaceAll(value -> value == Nil.NIL ? "<no value>" : value);
    return Printer.print(values, false, call.budget());
  }

  private static boolean equal(Object first, Object second) {
    Object a = Values.scalar(first);
    Object b = Values.scalar(second);
    if (a == Nil.NIL || b == Nil.NIL) {
      return a.equals(b);
    }
    if (a instanceof List || a instanceof Dict || a.getClass() != b.getClass()) {
      throw incomparable(a, b);
    }
    return (a instanceof Double x && b instanceof Double y)
        ? x.doubleValue() == y.doubleValue()
        : a.equals(b);
  }

  private static boolean less(Call call) {
    Object b = Values.scalar(call.value(1));
    return switch (Values.scalar(call.value(0))) {
      case Long x when b instanceof Long y -> x < y;
      case Double x when b instanceof Double y -> x < y;
      case String x when b instanceof String y -> Bytes.compare(x, y) < 0;
      case Object a -> throw incomparable(a, b);
    };
  }

  private static Failure incomparable(Object a, Object b) {
    return new Failure("cannot compare " + Values.typeOf(a) + " with " + Values.typeOf(b));
  }

  private static int length(Call call) {
    return switch (Values.plain(call.value(0))) {
      case List<?> list -> list.size();
      case Dict dict -> dict.size();
      case Object _ when Values.scalar(call.value(0)) instanceof String ->
          Bytes.of(call.text(0)).length;
      default -> throw call.wrong(0, "a string, a list or a map");
    };
  }

  private static Object index(Call call) {
    Object value = call.value(0);
    if (value == Nil.NIL) {
      throw call.wrong(0, "a string, a list or a map");
    }
    for (int i = 1; i < call.count(); i++) {
      value =
          switch (Values.plain(value)) {
            case Dict dict ->
                dict.getOrZero(call.value(i) instanceof Long ? call.printed(i) : call.text(i));
            case List<?> list -> list.get(position(call, i, list.size() - 1));
            case String text -> {
              call.budget().spend(text.length());
              byte[] bytes = Bytes.of(text);
              yield Byte.toUnsignedLong(bytes[position(call, i, bytes.length - 1)]);
            }
            case Nil _ -> throw new Failure("argument " + i + " leads to a missing value");
            default -> throw new Failure("cannot index " + Values.typeOf(value));
          };
    }
    return value;
  }

  private static int position(Call call, int index, int most) {
    if (!(Values.plain(call.value(index)) instanceof Long position)) {
      throw call.wrong(index, "an integer");
    }
    if (position < 0 || position > most) {
      throw new Failure("argument " + (index + 1) + " is out of range");
    }
    return position.intValue();
  }

  static Object slice(Call call) {
    boolean text = Values.scalar(call.value(0)) instanceof String;
    if (text && call.count() == 4) {
      throw new Failure("a string takes at most two positions");
    }
    int limit = call.count() > 3 ? position(call, 3, length(call)) : length(call);
    int end = call.count() > 2 ? position(call, 2, limit) : limit;
    int start = call.count() > 1 ? position(call, 1, end) : 0;
    return text
        ? Bytes.text(Arrays.copyOfRange(Bytes.of(call.text(0)), start, end))
        : call.list(0).subList(start, end);
  }
}
