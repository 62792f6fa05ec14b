package dev.davit.hcl.syntax;

import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of an expression. Runs of operators and steps are flat, so only nesting adds depth. */
public sealed interface Node {
  Range range();

  /** A number, a keyword or plain text. */
  record Literal(Range range, Value value) implements Node {}

  /** A name and the constant steps after it, such as {@code meta["a"].b}. */
  record Reference(Range range, String root, List<Step.Key> keys) implements Node {}

  /** Steps into the value of any expression. */
  record Traversal(Range range, Node source, List<Step> steps) implements Node {}

  /** An expression in parentheses, or a string that is one interpolation. */
  record Group(Range range, Node inner) implements Node {}

  /** {@code -x} or {@code !x}. */
  record Unary(Range range, char operator, Node operand) implements Node {}

  /** Operators applied from left to right; there is one more operand than operators. */
  record Operation(Range range, List<Node> operands, List<Operator> operators) implements Node {}

  /** {@code a ? b : c}, or an if directive. */
  record Conditional(Range range, Node condition, Node whenTrue, Node whenFalse) implements Node {}

  /** {@code [a, b]}. */
  record Tuple(Range range, List<Node> elements) implements Node {}

  /** <code>{a = b}</code>, as keys and values in turn. */
  record Pairs(Range range, List<Node> keysAndValues) implements Node {}

  /** {@code name(a, b)}; if it expands, the last argument is a list of arguments. */
  record Call(Range range, String name, List<Node> arguments, boolean expands) implements Node {}

  /** Parts joined into a string. */
  record Template(Range range, List<Node> parts) implements Node {}

  /** A for directive. */
  record Repeat(Range range, Loop loop, Node body) implements Node {}

  /** A for expression, which makes an object if it has a key and otherwise a tuple. */
  record For(
      Range range, Loop loop, @Nullable Node key, Node value, boolean groups, @Nullable Node filter)
      implements Node {}

  /** {@code for key, value in collection}. */
  record Loop(@Nullable String keyName, String valueName, Node collection) {}
}
