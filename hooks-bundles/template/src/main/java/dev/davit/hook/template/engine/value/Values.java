package dev.davit.hook.template.engine.value;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What holds for any value: a {@code String}, {@code Long}, {@code Double}, {@code Boolean}, {@code
 * List} or {@code Instant}, or one of this package's types.
 */
public final class Values {
  /** The items from which a list gets its type. */
  private static final int SAMPLE = 256;

  private Values() {}

  public static Object plain(Object value) {
    return value instanceof Typed typed ? plain(typed.value()) : value;
  }

  /** As {@link #plain}, but a value that prints as a text of its own is that text. */
  public static Object scalar(Object value) {
    return value instanceof Typed typed && typed.text() != null ? typed.text() : plain(value);
  }

  public static boolean isTrue(Object value) {
    return switch (plain(value)) {
      case Nil _ -> false;
      case Boolean flag -> flag;
      case String text -> !text.isEmpty();
      case Number number -> number.doubleValue() != 0;
      case Complex number -> number.real() != 0 || number.imaginary() != 0;
      case List<?> list -> !list.isEmpty();
      case Dict dict -> !dict.isEmpty();
      default -> true;
    };
  }

  /** Go's name for its type. */
  public static String typeOf(Object value) {
    return switch (plain(value)) {
      case Nil _ -> "<nil>";
      case Boolean _ -> "bool";
      case String _ -> "string";
      case Long _ -> "int";
      case Double _ -> "float64";
      case Complex _ -> "complex128";
      case Instant _ -> "time.Time";
      case Dict _ -> "map[string]interface {}";
      case List<?> list ->
          !list.isEmpty() && list.stream().limit(SAMPLE).allMatch(String.class::isInstance)
              ? "[]string"
              : "[]interface {}";
      default -> "struct";
    };
  }

  /** The field of a struct or the entry of a map; nil if there is none. */
  public static Object field(Object value, String name) {
    return switch (plain(value)) {
      case Struct struct -> struct.fields().getOrDefault(name, Nil.NIL);
      case Dict dict -> dict.getOrZero(name);
      default -> Nil.NIL;
    };
  }

  public static boolean areDeeplyEqual(Object a, Object b, Budget budget) {
    return areEqual(a, b, budget, 0);
  }

  private static boolean areEqual(Object a, Object b, Budget budget, int depth) {
    budget.descend(depth);
    Object other = scalar(b);
    budget.read(other);
    return switch (scalar(a)) {
      case List<?> list ->
          other instanceof List<?> others
              && list.size() == others.size()
              && IntStream.range(0, list.size())
                  .allMatch(i -> areEqual(list.get(i), others.get(i), budget, depth + 1));
      case Dict dict ->
          other instanceof Dict others
              && dict.keySet().equals(others.keySet())
              && dict.keySet().stream()
                  .allMatch(
                      key ->
                          areEqual(dict.getOrZero(key), others.getOrZero(key), budget, depth + 1));
      case Object one -> one.equals(other);
    };
  }
}
