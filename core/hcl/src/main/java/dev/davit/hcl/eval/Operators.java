package dev.davit.hcl.eval;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.syntax.Operator;
import dev.davit.hcl.value.Numbers;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** What the binary operators compute. */
final class Operators {
  private Operators() {}

  static Value apply(Operator operator, Value a, Value b) {
    return switch (operator) {
      case OR -> Value.of(Boolean.logicalOr(a.asBool(), b.asBool()));
      case AND -> Value.of(Boolean.logicalAnd(a.asBool(), b.asBool()));
      case EQUAL -> Value.of(Values.equal(a, b));
      case NOT_EQUAL -> Value.of(!Values.equal(a, b));
      case AT_MOST -> Value.of(compare(a, b) <= 0);
      case AT_LEAST -> Value.of(compare(a, b) >= 0);
      case LESS -> Value.of(compare(a, b) < 0);
      case GREATER -> Value.of(compare(a, b) > 0);
      case ADD -> Value.of(a.asNumber().add(b.asNumber(), Numbers.PRECISION));
      case SUBTRACT -> Value.of(a.asNumber().subtract(b.asNumber(), Numbers.PRECISION));
      case MULTIPLY -> Value.of(a.asNumber().multiply(b.asNumber()));
      case DIVIDE -> Value.of(divide(a.asNumber(), b.asNumber()));
      case REMAINDER -> Value.of(remainder(a.asNumber(), b.asNumber()));
    };
  }

  private static int compare(Value a, Value b) {
    return Numbers.shown(a.asNumber()).compareTo(Numbers.shown(b.asNumber()));
  }

  private static BigDecimal divide(BigDecimal a, BigDecimal b) {
    if (b.signum() == 0) {
      throw new ValueException("A number cannot be divided by zero.");
    }
    // Most quotients are short, and dropping a long one's trailing zeros is slow.
    BigDecimal brief = a.divide(b, MathContext.DECIMAL64);
    return brief.multiply(b).compareTo(a) == 0 ? brief : a.divide(b, Numbers.PRECISION);
  }

  private static BigDecimal remainder(BigDecimal a, BigDecimal b) {
    return b.signum() == 0 ? a : a.subtract(a.divide(b, 0, RoundingMode.DOWN).multiply(b));
  }
}
