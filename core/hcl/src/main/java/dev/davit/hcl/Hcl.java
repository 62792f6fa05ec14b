package dev.davit.hcl;

import dev.davit.hcl.eval.Evaluation;
import dev.davit.hcl.functions.Regex;
import dev.davit.hcl.syntax.BodyParser;
import java.util.Optional;

/** Reads HCL. Nothing here throws on bad input: mistakes go to the diagnostics. */
public final class Hcl {
  private Hcl() {}

  /** Parses a file. After a syntax error, the body holds what could be read. */
  public static Body parse(Source source, Dialect dialect, Diagnostics diagnostics) {
    return BodyParser.parse(source, dialect, diagnostics).body();
  }

  /**
   * Evaluates a job file. Its {@code variable}, {@code variables} and {@code locals} blocks are
   * used up, dynamic blocks are expanded, and run-time references stay as {@code ${...}} text.
   *
   * @return the file as a block, or empty if its syntax is wrong or it is past a limit
   */
  public static Optional<EvaluatedBlock> evaluate(
      Source source, Inputs inputs, Diagnostics diagnostics) {
    BodyParser.Result file = BodyParser.parse(source, Dialect.STRICT, diagnostics);
    return file.clean()
        ? new Evaluation(inputs.directory(), diagnostics).job(source, file.body(), inputs)
        : Optional.empty();
  }

  /**
   * Evaluates a file of settings: the lenient dialect, with no variables and no access to files.
   *
   * @return the file as a block, or empty if its syntax is wrong or it is past a limit
   */
  public static Optional<EvaluatedBlock> evaluateSettings(Source source, Diagnostics diagnostics) {
    BodyParser.Result file = BodyParser.parse(source, Dialect.LENIENT, diagnostics);
    return file.clean()
        ? new Evaluation(null, diagnostics).settings(source, file.body())
        : Optional.empty();
  }

  /** Evaluates an expression that uses no variables, or gives {@link Value#FAILED}. */
  public static Value value(Expression expression, Diagnostics diagnostics) {
    return new Evaluation(null, diagnostics).value(expression);
  }

  /**
   * Checks a regular expression as the functions do.
   *
   * @throws ValueException if it is malformed, or too costly to compile
   */
  public static void checkPattern(String pattern) {
    Regex.check(pattern);
  }

  /**
   * Whether a regular expression matches somewhere in a text.
   *
   * @throws ValueException if it is malformed, or too costly
   */
  public static boolean matches(String pattern, String text) {
    return Regex.isFound(pattern, text);
  }

  /** Reads an expression such as {@code list(string)} as a type; a wrong one gives {@code any}. */
  public static Type type(Expression expression, Diagnostics diagnostics) {
    return new Evaluation(null, diagnostics).type(expression);
  }
}
