package dev.davit.hook.template.engine;

import dev.davit.hook.template.engine.value.Failure;
import java.util.ArrayList;
import java.util.List;

/** The variables of one template call, the innermost last. */
final class Variables {
  private final List<String> names = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();

  Variables(Object root) {
    declare("$", root);
  }

  void declare(String name, Object value) {
    names.add(name);
    values.add(value);
  }

  void assign(String name, Object value) {
    values.set(indexOf(name), value);
  }

  Object get(String name) {
    return values.get(indexOf(name));
  }

  int openScope() {
    return names.size();
  }

  void closeScope(int scope) {
    while (names.size() > scope) {
      names.removeLast();
      values.removeLast();
    }
  }

  private int indexOf(String name) {
    int index = names.lastIndexOf(name);
    if (index < 0) {
      throw new Failure("the variable " + name + " is not defined");
    }
    return index;
  }
}
