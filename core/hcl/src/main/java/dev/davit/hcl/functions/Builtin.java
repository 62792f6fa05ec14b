package dev.davit.hcl.functions;

import dev.davit.hcl.Value;

/**
 * A function. Its caller pays for the arguments and the result, so it spends from the budget only
 * before work that may be far larger than its arguments.
 */
public interface Builtin {
  Arity arity();

  /** Throws {@link ValueException} if the arguments do not suit it. */
  Value call(Arguments arguments);

  /** False if its cost does not grow with the size of its arguments. */
  default boolean readsWholeArguments() {
    return true;
  }
}
