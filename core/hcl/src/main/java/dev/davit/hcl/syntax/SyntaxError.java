package dev.davit.hcl.syntax;

import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Range;
import java.util.Objects;

/** Abandons the attribute or block header being read. */
final class SyntaxError extends RuntimeException {
  final Diagnostic diagnostic;

  SyntaxError(Range range, String message) {
    super(message, null, false, false);
    diagnostic = Diagnostic.error(range, message);
  }

  /** Adds a sentence, unless a string nested inside has already added it. */
  SyntaxError withAdvice(String advice) {
    String message = diagnostic.message();
    return message.contains(advice)
        ? this
        : new SyntaxError(Objects.requireNonNull(diagnostic.range()), message + advice);
  }
}
