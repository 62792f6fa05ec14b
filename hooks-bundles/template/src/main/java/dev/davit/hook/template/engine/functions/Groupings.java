package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Numbers;
import dev.davit.hook.template.engine.value.Struct;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** consul-template's functions that search, group and merge collections. */
final class Groupings {
  private Groupings() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "in" -> takes(2, call -> contains(call.value(0), call.value(1), call.budget()));
      case "contains" -> takes(2, call -> contains(call.value(1), call.value(0), call.budget()));
      case "containsAll" -> takes(2, call -> !findings(call).contains(false));
      case "containsAny" -> takes(2, call -> findings(call).contains(true));
      case "containsNone" -> takes(2, call -> !findings(call).contains(true));
      case "containsNotAll" -> takes(2, call -> findings(call).contains(false));
      case "byTag" -> takes(1, call -> group(call, 0, new Dict(List.of()), Groupings::tags));
      case "byPort" -> takes(1, Groupings::byPort);
      case "byMeta" ->
          takes(
              2, call -> group(call, 1, new Dict(List.of()), item -> metaKey(call.text(0), item)));
      case "byKey" -> takes(1, Groupings::byKey);
      case "explode" -> takes(1, call -> explode(pairs(call), call.budget()));
      case "explodeMap" -> takes(1, call -> explode(call.dict(0), call.budget()));
      case "mergeMap" -> takes(2, call -> merge(call, false));
      case "mergeMapWithOverride" -> takes(2, call -> merge(call, true));
      default -> null;
    };
  }

  static boolean contains(Object collection, Object wanted, Budget budget) {
    return switch (Values.scalar(collection)) {
      case List<?> list ->
          list.stream().anyMatch(item -> Values.areDeeplyEqual(item, wanted, budget));
      case String text when Values.scalar(wanted) instanceof String part -> {
        budget.spend(text.length());
        budget.search(text, part);
        yield text.contains(part);
      }
      default -> false;
    };
  }

  private static List<Boolean> findings(Call call) {
    return call.list(0).stream().map(item -> contains(call.value(1), item, call.budget())).toList();
  }

  private static Dict group(Call call, int index, Dict groups, Function<Object, List<?>> keys) {
    Map<String, List<Object>> lists = new HashMap<>();
    for (Object item : call.list(index)) {
      for (Object key : keys.apply(item)) {
        call.budget().steps(1);
        lists.computeIfAbsent(Printer.print(key, call.budget()), _ -> new ArrayList<>()).add(item);
      }
    }
    groups.putAll(lists);
    return groups;
  }

  private static List<?> tags(Object service) {
    for (String field : List.of("Tags", "ServiceTags")) {
      if (Values.plain(Values.field(service, field)) instanceof List<?> tags) {
        return tags;
      }
    }
    throw new Failure("the list must hold services, but holds " + Values.typeOf(service));
  }

  private static Dict byPort(Call call) {
    Dict ports =
        new Dict(List.of(), Comparator.comparingInt(String::length).thenComparing(Bytes::compare));
    return group(call, 0, ports, service -> List.of(Values.field(service, "Port")));
  }

  /** The values of some meta keys, joined. One marked {@code |int} is padded, so that it sorts. */
  private static List<String> metaKey(String names, Object service) {
    List<String> parts = new ArrayList<>();
    for (String name : names.split(",", -1)) {
      boolean numeric = name.endsWith("|int");
      String key = numeric ? name.substring(0, name.length() - "|int".length()) : name;
      String value =
          Values.field(Values.field(service, "ServiceMeta"), key) instanceof String text
              ? text
              : "";
      if (numeric) {
        long number =
            Numbers.integer(value.isEmpty() ? "0" : value, 10)
                .orElseThrow(() -> new Failure("a service's meta value is not an integer"));
        parts.add(String.format(Locale.ROOT, "%05d", number));
      } else {
        parts.add(value.isEmpty() ? "_no_" + key + "_" : value);
      }
    }
    return List.of(String.join("_", parts));
  }

  private static String keyOf(Object pair) {
    if (Values.field(pair, "Key") instanceof String key) {
      return key;
    }
    throw new Failure("the list must hold pairs of a key and a value");
  }

  /** Pairs by their first folder, which is taken off their keys. */
  private static Dict byKey(Call call) {
    Dict folders = new Dict(new Dict());
    for (Object pair : call.list(0)) {
      String[] path = keyOf(pair).split("/", 2);
      if (path.length == 2 && !path[1].isEmpty() && Values.plain(pair) instanceof Struct struct) {
        Map<String, Object> fields = new LinkedHashMap<>(struct.fields());
        fields.put("Key", path[1]);
        ((Dict) folders.computeIfAbsent(path[0], _ -> new Dict())).put(path[1], new Struct(fields));
      }
    }
    return folders;
  }

  private static Dict pairs(Call call) {
    Dict pairs = new Dict();
    call.list(0).forEach(pair -> pairs.put(keyOf(pair), Values.field(pair, "Value")));
    return pairs;
  }

  private static Dict explode(Dict flat, Budget budget) {
    Dict root = new Dict();
    for (Map.Entry<String, Object> entry : flat.entrySet()) {
      List<String> path = List.of(entry.getKey().split("/", Budget.DEEPEST_VALUE + 1));
      budget.descend(path.size());
      budget.steps(path.size());
      Dict folder = root;
      for (String name : path.subList(0, path.size() - 1)) {
        if (!(folder.computeIfAbsent(name, _ -> new Dict()) instanceof Dict inner)) {
          throw new Failure("a key is both a value and a folder");
        }
        folder = inner;
      }
      if (!path.getLast().isEmpty()) {
        folder.put(path.getLast(), entry.getValue());
      }
    }
    return root;
  }

  /** Merges all later maps into the first, which it changes. */
  static Dict merge(Call call, boolean override) {
    Dict target = call.dict(0);
    for (int i = 1; i < call.count(); i++) {
      merge(target, call.dict(i), override, call.budget(), 0);
    }
    return target;
  }

  private static void merge(Dict target, Dict source, boolean override, Budget budget, int depth) {
    for (Map.Entry<String, Object> entry : Dict.copyOf(source).entrySet()) {
      budget.descend(depth);
      Object present = target.getOrDefault(entry.getKey(), Nil.NIL);
      if (Values.plain(present) instanceof Dict inner
          && Values.plain(entry.getValue()) instanceof Dict more) {
        merge(inner, more, override, budget, depth + 1);
      } else if (override || (!Values.isTrue(present) && entry.getValue() != Nil.NIL)) {
        target.put(entry.getKey(), entry.getValue());
      }
    }
  }
}
