package dev.davit.hcl;

import java.util.Optional;

/** Reads HCL. Nothing here throws on bad input: mistakes go to the diagnostics. */
public final class Hcl {
  private Hcl() {}

  /** Parses a file. After a syntax error, the body holds what could be read. */
  public static Body parse(Source source, Dialect dialect, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }

  /**
   * Evaluates a job file. Its {@code variable}, {@code variables} and {@code locals} blocks are
   * used up, dynamic blocks are expanded, and run-time references stay as {@code ${...}} text.
   *
   * @return the file as a block, or empty if its syntax is wrong or it is past a limit
   */
  public static Optional<EvaluatedBlock> evaluate(Source source, Inputs inputs, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }

  /**
   * Evaluates a file of settings: the lenient dialect, with no variables and no access to files.
   *
   * @return the file as a block, or empty if its syntax is wrong or it is past a limit
   */
  public static Optional<EvaluatedBlock> evaluateSettings(Source source, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }

  /** Evaluates an expression that uses no variables, or gives {@link Value#FAILED}. */
  public static Value value(Expression expression, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }

  /** Reads an expression such as {@code list(string)} as a type; a wrong one gives {@code any}. */
  public static Type type(Expression expression, Diagnostics diagnostics) {
    throw new UnsupportedOperationException();
  }
}
