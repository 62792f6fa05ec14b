package dev.davit.hook.template.engine;

import dev.davit.hook.template.engine.value.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The variables of one template call, the innermost last. */
final class Variables {
  private final List<String> names = new ArrayList<>();
  private final Map<String, List<Object>> values = new HashMap<>();

  Variables(Object root) {
    declare("$", root);
  }

  void declare(String name, Object value) {
    names.add(name);
    values.computeIfAbsent(name, _ -> new ArrayList<>()).add(value);
  }

  void assign(String name, Object value) {
    List<Object> named = named(name);
    named.set(named.size() - 1, value);
  }

  Object get(String name) {
    return named(name).getLast();
  }

  int openScope() {
    return names.size();
  }

  void closeScope(int scope) {
    while (names.size() > scope) {
      named(names.removeLast()).removeLast();
    }
  }

  private List<Object> named(String name) {
    List<Object> named = values.getOrDefault(name, List.of());
    if (named.isEmpty()) {
      throw new Failure("the variable " + name + " is not defined");
    }
    return named;
  }
}
