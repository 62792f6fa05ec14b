package dev.davit.hcl.eval;

import dev.davit.hcl.Range;
import java.util.List;
import java.util.function.Supplier;

/** An expression has no value. With no mistakes, it used a value whose mistake is reported. */
final class Failure extends RuntimeException {
  /** The message is made late, because {@code try} and conditionals drop most failures. */
  record Mistake(Range range, Supplier<String> message) {}

  final List<Mistake> mistakes;

  Failure(List<Mistake> mistakes) {
    super(null, null, false, false);
    this.mistakes = mistakes;
  }

  Failure(Range range, Supplier<String> message) {
    this(List.of(new Mistake(range, message)));
  }

  Failure(Range range, String message) {
    this(range, () -> message);
  }

  static Failure alreadyReported() {
    return new Failure(List.of());
  }
}
