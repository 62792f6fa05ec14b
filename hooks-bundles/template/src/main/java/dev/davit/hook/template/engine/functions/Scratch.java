package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code scratch} gives: a store that lasts for one rendering. */
public final class Scratch {
  private final Dict values = new Dict();

  @Nullable Builtin method(String name) {
    return switch (name) {
      case "Key" -> takes(1, call -> values.containsKey(call.text(0)));
      case "Get" -> takes(1, call -> values.getOrZero(call.text(0)));
      case "Set", "SetX" -> takes(2, call -> set(values, call, 0, name.equals("Set")));
      case "MapSet", "MapSetX" ->
          takes(
              3,
              call -> {
                values.putIfAbsent(call.text(0), new Dict());
                return set(map(call), call, 1, name.equals("MapSet"));
              });
      case "MapValues" ->
          takes(
              1,
              call -> {
                call.budget().steps(map(call).size());
                return List.copyOf(map(call).values());
              });
      default -> null;
    };
  }

  private static String set(Dict dict, Call call, int key, boolean replace) {
    if (replace || !dict.containsKey(call.text(key))) {
      dict.put(call.text(key), call.value(key + 1));
    }
    return "";
  }

  private Dict map(Call call) {
    if (values.getOrDefault(call.text(0), new Dict()) instanceof Dict dict) {
      return dict;
    }
    throw new Failure(call.describe(0) + " names something that is no map");
  }
}
