package dev.davit.it.soak;

/** A broken promise that no waiting can mend. */
final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Violation(String message) {
    super(message);
  }

  static void unless(boolean holds, String format, Object... values) {
    if (!holds) {
      throw new Violation(format.formatted(values));
    }
  }
}
