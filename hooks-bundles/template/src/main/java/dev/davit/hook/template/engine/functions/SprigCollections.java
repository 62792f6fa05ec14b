package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sprig's functions on lists, which they copy, and on maps, which some of them change. */
final class SprigCollections {
  private SprigCollections() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "list", "tuple" -> atLeast(0, Call::values);
      case "first", "mustFirst" -> takes(1, call -> first(call.list(0)));
      case "last", "mustLast" -> takes(1, call -> first(call.list(0).reversed()));
      case "rest", "mustRest" -> takes(1, call -> rest(call.list(0)));
      case "initial", "mustInitial" -> takes(1, call -> rest(call.list(0).reversed()).reversed());
      case "reverse", "mustReverse" -> takes(1, call -> call.list(0).reversed());
      case "append", "mustAppend", "push", "mustPush" ->
          takes(2, call -> Stream.concat(call.list(0).stream(), call.from(1).stream()).toList());
      case "prepend", "mustPrepend" ->
          takes(2, call -> Stream.concat(call.from(1).stream(), call.list(0).stream()).toList());
      case "concat" ->
          atLeast(0, call -> indexes(call, 0).flatMap(i -> call.list(i).stream()).toList());
      case "compact", "mustCompact" ->
          takes(1, call -> call.list(0).stream().filter(Values::isTrue).toList());
      case "uniq", "mustUniq" -> takes(1, SprigCollections::unique);
      case "without", "mustWithout" ->
          atLeast(
              1,
              call ->
                  call.list(0).stream()
                      .filter(item -> !Groupings.contains(call.from(1), item, call.budget()))
                      .toList());
      case "has", "mustHas" ->
          takes(2, call -> Groupings.contains(call.list(1), call.value(0), call.budget()));
      case "slice", "mustSlice" ->
          takes(1, 3, call -> call.list(0).isEmpty() ? Nil.NIL : GoFunctions.slice(call));
      case "chunk", "mustChunk" -> takes(2, SprigCollections::chunks);
      default -> findOnMaps(name);
    };
  }

  private static @Nullable Builtin findOnMaps(String name) {
    return switch (name) {
      case "dict" -> atLeast(0, SprigCollections::dict);
      case "get" -> takes(2, call -> call.dict(0).getOrDefault(call.text(1), ""));
      case "hasKey" -> takes(2, call -> call.dict(0).containsKey(call.text(1)));
      case "set" ->
          takes(
              3,
              call -> {
                Dict dict = call.dict(0);
                dict.put(call.text(1), call.value(2));
                return dict;
              });
      case "unset" ->
          takes(
              2,
              call -> {
                Dict dict = call.dict(0);
                dict.remove(call.text(1));
                return dict;
              });
      case "keys" ->
          atLeast(
              0, call -> indexes(call, 0).flatMap(i -> copy(call, i).keySet().stream()).toList());
      case "values" -> takes(1, call -> List.copyOf(copy(call, 0).values()));
      case "pick", "omit" ->
          atLeast(
              1,
              call -> {
                Set<String> keys = indexes(call, 1).map(call::text).collect(Collectors.toSet());
                Dict dict = copy(call, 0);
                dict.keySet().removeIf(key -> keys.contains(key) == name.equals("omit"));
                return dict;
              });
      case "pluck" ->
          atLeast(
              1,
              call ->
                  indexes(call, 1)
                      .flatMap(i -> Stream.ofNullable(call.dict(i).get(call.text(0))))
                      .toList());
      case "dig" -> atLeast(3, SprigCollections::dig);
      case "merge", "mustMerge" -> atLeast(1, call -> Groupings.merge(call, false));
      case "mergeOverwrite", "mustMergeOverwrite" ->
          atLeast(1, call -> Groupings.merge(call, true));
      default -> null;
    };
  }

  private static Stream<Integer> indexes(Call call, int from) {
    return IntStream.range(from, call.count()).boxed();
  }

  private static Dict copy(Call call, int index) {
    call.budget().steps(call.dict(index).size());
    return Dict.copyOf(call.dict(index));
  }

  private static Object first(List<Object> list) {
    return list.isEmpty() ? Nil.NIL : list.getFirst();
  }

  private static List<Object> rest(List<Object> list) {
    return list.subList(Math.min(1, list.size()), list.size());
  }

  private static List<Object> unique(Call call) {
    List<Object> unique = new ArrayList<>();
    for (Object item : call.list(0)) {
      if (!Groupings.contains(unique, item, call.budget())) {
        unique.add(item);
      }
    }
    return unique;
  }

  private static List<List<Object>> chunks(Call call) {
    if (call.size(0) < 1) {
      throw new Failure("the size must be at least 1");
    }
    List<Object> list = call.list(1);
    int size = Math.clamp(list.size(), 1, call.size(0));
    call.budget().steps(list.size() / size);
    return list.stream().gather(Gatherers.windowFixed(size)).toList();
  }

  private static Dict dict(Call call) {
    Dict dict = new Dict();
    for (int i = 0; i < call.count(); i += 2) {
      dict.put(call.printed(i), i + 1 < call.count() ? call.value(i + 1) : "");
    }
    return dict;
  }

  /** Takes keys, a default and a map. */
  private static Object dig(Call call) {
    Object value = call.dict(call.count() - 1);
    for (int i = 0; i < call.count() - 2; i++) {
      if (!(Values.plain(value) instanceof Dict dict) || !dict.containsKey(call.text(i))) {
        return call.value(call.count() - 2);
      }
      value = dict.getOrZero(call.text(i));
    }
    return value;
  }
}
