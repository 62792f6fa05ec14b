package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Values;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** consul-template's arithmetic. The last argument is the left operand, so it can be piped. */
final class Arithmetic {
  private Arithmetic() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "add" -> operator(Long::sum, Double::sum);
      case "subtract" -> operator((a, b) -> a - b, (a, b) -> a - b);
      case "multiply" -> operator((a, b) -> a * b, (a, b) -> a * b);
      case "divide" -> operator((a, b) -> a / divisor(b), (a, b) -> a / b);
      case "minimum" -> operator(Math::min, Math::min);
      case "maximum" -> operator(Math::max, Math::max);
      case "modulo" -> takes(2, call -> integer(call, 1) % divisor(integer(call, 0)));
      default -> null;
    };
  }

  private static Builtin operator(LongBinaryOperator whole, DoubleBinaryOperator fractional) {
    return takes(
        2,
        call -> {
          Number right = number(call, 0);
          Number left = number(call, 1);
          if (left instanceof Long a && right instanceof Long b) {
            return whole.applyAsLong(a, b);
          }
          return fractional.applyAsDouble(left.doubleValue(), right.doubleValue());
        });
  }

  private static Number number(Call call, int index) {
    if (Values.plain(call.value(index)) instanceof Number number) {
      return number;
    }
    throw call.wrong(index, "a number");
  }

  private static long integer(Call call, int index) {
    if (number(call, index) instanceof Long number) {
      return number;
    }
    throw call.wrong(index, "an integer");
  }

  static long divisor(long number) {
    if (number == 0) {
      throw new Failure("division by zero");
    }
    return number;
  }
}
