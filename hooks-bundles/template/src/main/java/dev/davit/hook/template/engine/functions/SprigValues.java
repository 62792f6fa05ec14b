package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Values;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sprig's functions on any value: defaults, tests and types. */
final class SprigValues {
  private SprigValues() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "default" ->
          atLeast(1, call -> call.value(call.count() > 1 && Values.isTrue(call.value(1)) ? 1 : 0));
      case "empty" -> GoFunctions.find("not");
      case "coalesce" ->
          atLeast(
              0, call -> call.values().stream().filter(Values::isTrue).findFirst().orElse(Nil.NIL));
      case "all" -> atLeast(0, call -> call.values().stream().allMatch(Values::isTrue));
      case "any" -> atLeast(0, call -> call.values().stream().anyMatch(Values::isTrue));
      case "ternary" ->
          takes(
              3,
              call -> {
                if (call.value(2) instanceof Boolean first) {
                  return call.value(first ? 0 : 1);
                }
                throw call.wrong(2, "a boolean");
              });
      case "fail" ->
          takes(
              1,
              call -> {
                throw new Failure("the template gave up with " + call.describe(0));
              });
      case "typeOf" -> takes(1, call -> Values.typeOf(call.value(0)));
      case "typeIs", "typeIsLike" ->
          takes(2, call -> Values.typeOf(call.value(1)).equals(call.text(0)));
      case "kindOf" -> takes(1, call -> kind(call.value(0)));
      case "kindIs" -> takes(2, call -> kind(call.value(1)).equals(call.text(0)));
      case "deepEqual" ->
          takes(2, call -> Values.areDeeplyEqual(call.value(0), call.value(1), call.budget()));
      case "deepCopy", "mustDeepCopy" -> takes(1, call -> copy(call.value(0), call.budget(), 0));
      case "unixEpoch" ->
          takes(
              1,
              call -> {
                if (Values.plain(call.value(0)) instanceof Instant time) {
                  return Long.toString(time.getEpochSecond());
                }
                throw call.wrong(0, "a time");
              });
      default -> null;
    };
  }

  private static String kind(Object value) {
    return switch (Values.plain(value)) {
      case Nil _ -> "invalid";
      case List<?> _ -> "slice";
      case Dict _ -> "map";
      case Instant _ -> "struct";
      default -> Values.typeOf(value);
    };
  }

  private static Object copy(Object value, Budget budget, int depth) {
    budget.descend(depth);
    return switch (Values.plain(value)) {
      case List<?> list -> list.stream().map(item -> copy(item, budget, depth + 1)).toList();
      case Dict dict -> {
        Dict copy = Dict.copyOf(dict);
        copy.replaceAll((_, item) -> copy(item, budget, depth + 1));
        yield copy;
      }
      default -> value;
    };
  }
}
