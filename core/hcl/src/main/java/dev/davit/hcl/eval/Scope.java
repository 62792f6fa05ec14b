package dev.davit.hcl.eval;

import dev.davit.hcl.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an expression may use.
 *
 * @param namespaces {@code var} and {@code local}, whose members may be failed values
 */
record Scope(Kind kind, Map<String, Map<String, Value>> namespaces, @Nullable Binding innermost) {
  static final Scope CONSTANT = new Scope(Kind.CONSTANT, Map.of(), null);
  static final Scope SETTINGS = new Scope(Kind.SETTINGS, Map.of(), null);

  enum Kind {
    /** No functions, and an unknown name is a mistake. */
    CONSTANT,
    /** An unknown name stays as text if it is written as {@code ${name}}. */
    SETTINGS,
    /** Every unknown name stays as text, for run time. */
    JOB
  }

  record Binding(String name, Value value, @Nullable Binding outer) {}

  static Scope job(Map<String, Value> variables, Map<String, Value> locals) {
    return new Scope(Kind.JOB, Map.of("var", variables, "local", locals), null);
  }

  Scope with(@Nullable String name, Value value) {
    return name == null ? this : new Scope(kind, namespaces, new Binding(name, value, innermost));
  }

  @Nullable Value find(String name) {
    for (Binding binding = innermost; binding != null; binding = binding.outer()) {
      if (binding.name().equals(name)) {
        return binding.value();
      }
    }
    return null;
  }
}
