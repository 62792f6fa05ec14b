package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Numbers;
import dev.davit.hook.template.engine.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Sprig's functions on numbers. They take any value, and what is no number counts as zero. */
final class SprigMath {
  private static final int DIVISION_DIGITS = 16;
  private static final MathContext DIGITS = new MathContext(1000);

  private SprigMath() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "int", "int64" -> takes(1, call -> integer(call.value(0)));
      case "float64" -> takes(1, call -> decimal(call.value(0)));
      case "atoi" -> takes(1, call -> Numbers.integer(call.text(0), 10).orElse(0L));
      case "toDecimal" -> takes(1, call -> Numbers.integer(call.printed(0), 8).orElse(0L));
      case "add" -> atLeast(0, call -> fold(call, Long::sum));
      case "add1" -> takes(1, call -> integer(call.value(0)) + 1);
      case "sub" -> takes(2, call -> fold(call, (a, b) -> a - b));
      case "mul" -> atLeast(1, call -> fold(call, (a, b) -> a * b));
      case "div" -> takes(2, call -> fold(call, (a, b) -> a / Arithmetic.divisor(b)));
      case "mod" -> takes(2, call -> fold(call, (a, b) -> a % Arithmetic.divisor(b)));
      case "max", "biggest" -> atLeast(1, call -> fold(call, Math::max));
      case "min" -> atLeast(1, call -> fold(call, Math::min));
      case "addf" -> exact(BigDecimal::add);
      case "add1f" -> takes(1, call -> exact(call.value(0)).add(BigDecimal.ONE).doubleValue());
      case "subf" -> exact(BigDecimal::subtract);
      case "mulf" -> exact(BigDecimal::multiply);
      case "divf" -> exact(SprigMath::divide);
      case "maxf" -> exact(BigDecimal::max);
      case "minf" -> exact(BigDecimal::min);
      case "floor" -> takes(1, call -> Math.floor(decimal(call.value(0))));
      case "ceil" -> takes(1, call -> Math.ceil(decimal(call.value(0))));
      case "round" -> takes(2, 3, SprigMath::round);
      case "until" -> takes(1, call -> steps(call, 0, call.size(0), call.size(0) < 0 ? -1 : 1));
      case "untilStep" -> takes(3, call -> steps(call, call.size(0), call.size(1), call.size(2)));
      case "seq" -> takes(1, 3, SprigMath::sequence);
      case "duration" -> takes(1, call -> duration(integer(call.value(0))));
      default -> null;
    };
  }

  private static long integer(Object value) {
    return switch (Values.scalar(value)) {
      case Number number -> number.longValue();
      case Boolean flag -> flag ? 1 : 0;
      case String text -> Numbers.integer(text.replaceFirst("\\.0++$", "")).orElse(0L);
      default -> 0;
    };
  }

  private static double decimal(Object value) {
    return switch (Values.scalar(value)) {
      case Number number -> number.doubleValue();
      case String text -> Numbers.decimal(text).orElse(0.0);
      default -> (double) integer(value);
    };
  }

  private static long fold(Call call, BinaryOperator<Long> operator) {
    return call.values().stream().map(SprigMath::integer).reduce(operator).orElse(0L);
  }

  /** Works in decimal digits, so that 0.1 and 0.2 make 0.3. */
  private static Builtin exact(BinaryOperator<BigDecimal> operator) {
    return atLeast(
        1,
        call -> {
          BigDecimal result = exact(call.value(0));
          for (Object value : call.from(1)) {
            result = bounded(operator.apply(result, exact(value)));
            call.budget().steps(result.precision() + Math.abs((long) result.scale()));
          }
          return result.doubleValue();
        });
  }

  /** Each operation could add digits, and so make the next one slower. */
  private static BigDecimal bounded(BigDecimal number) {
    if (number.signum() != 0
        && Math.abs(number.precision() - number.scale()) > DIGITS.getPrecision()) {
      throw new Failure("a number is past the limit of " + DIGITS.getPrecision() + " digits");
    }
    return number.round(DIGITS).stripTrailingZeros();
  }

  private static BigDecimal exact(Object value) {
    if (!Double.isFinite(decimal(value))) {
      throw new Failure("a number is not finite");
    }
    return BigDecimal.valueOf(decimal(value));
  }

  private static BigDecimal divide(BigDecimal a, BigDecimal b) {
    Arithmetic.divisor(b.signum());
    return a.divide(b, DIVISION_DIGITS, RoundingMode.HALF_UP);
  }

  private static double round(Call call) {
    double scale = Math.pow(10, call.size(1));
    double scaled = decimal(call.value(0)) * scale;
    double threshold = call.count() > 2 ? decimal(call.value(2)) : 0.5;
    return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
  }

  private static List<Long> steps(Call call, long start, long end, long step) {
    List<Long> numbers = new ArrayList<>();
    for (long n = start; step > 0 ? n < end : step < 0 && n > end; n += step) {
      call.budget().steps(1);
      numbers.add(n);
    }
    return numbers;
  }

  private static String sequence(Call call) {
    long start = call.count() == 1 ? 1 : call.size(0);
    long end = call.size(call.count() - 1);
    long direction = end < start ? -1 : 1;
    long step = call.count() == 3 ? call.size(1) : direction;
    return Texts.join(steps(call, start, end + direction, step), " ", call.budget());
  }

  private static String duration(long seconds) {
    long size = Math.abs(seconds);
    return (seconds < 0 ? "-" : "")
        + (size >= 3600 ? size / 3600 + "h" : "")
        + (size >= 60 ? size / 60 % 60 + "m" : "")
        + size % 60
        + "s";
  }
}
