package dev.davit.hook.template.inputs;

import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import java.util.Optional;

/**
 * The environment as templates see it. Values stay as first read until the next start or update,
 * and what the templates themselves gave is left out, so that no swap changes an output.
 */
public final class TaskVariables {
  /** Stands for a variable that is not set. */
  private static final Object UNSET = false;

  private final TaskContext context;
  private Data remembered;
  private Data shadowed;

  TaskVariables(TaskContext context, Data state) {
    this.context = context;
    this.remembered = state.block("remembered");
    this.shadowed = state.block("shadowed");
  }

  Data state() {
    return Data.builder().put("remembered", remembered).put("shadowed", shadowed).build();
  }

  public void forget() {
    remembered = Data.EMPTY;
  }

  /** Notes what a variable was before a template first gave it. */
  public void shadow(String name) {
    shadowed = shadowed.with(name, current(name));
  }

  Optional<String> get(String name) {
    if (!remembered.has(name)) {
      remembered = remembered.with(name, current(name));
    }
    return remembered.get(name) instanceof String value ? Optional.of(value) : Optional.empty();
  }

  private Object current(String name) {
    Object before = shadowed.get(name);
    if (before != null) {
      return before;
    }
    // A reference also reaches the node's attributes.
    String reference = "${" + name + "}";
    String value =
        name.matches("[^{}]+") ? context.environment().interpolate(reference) : reference;
    return value.equals(reference) ? UNSET : value;
  }
}
