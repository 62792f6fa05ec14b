package dev.davit.hcl.functions;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Conversion;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;

/** Arithmetic. */
enum NumberFunction implements Builtin {
  ABS,
  CEIL,
  FLOOR,
  LOG,
  MAX,
  MIN,
  PARSEINT,
  POW,
  SIGNUM;

  private static final String DIGITS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  @Override
  public Arity arity() {
    return switch (this) {
      case ABS, CEIL, FLOOR, SIGNUM -> Arity.exactly(1);
      case LOG, PARSEINT, POW -> Arity.exactly(2);
      case MAX, MIN -> Arity.atLeast(1);
    };
  }

  @Override
  public Value call(Arguments in) {
    return Value.of(
        switch (this) {
          case ABS -> in.number(0).abs();
          case CEIL -> in.number(0).setScale(0, RoundingMode.CEILING);
          case FLOOR -> in.number(0).setScale(0, RoundingMode.FLOOR);
          case LOG ->
              finite(Math.log(in.number(0).doubleValue()) / Math.log(in.number(1).doubleValue()));
          case MAX -> Collections.max(in.values().stream().map(Value::asNumber).toList());
          case MIN -> Collections.min(in.values().stream().map(Value::asNumber).toList());
          case PARSEINT -> parseInt(in.get(0), in.whole(1));
          case POW -> finite(Math.pow(in.number(0).doubleValue(), in.number(1).doubleValue()));
          case SIGNUM -> BigDecimal.valueOf(Long.signum(in.whole(0)));
        });
  }

  private static BigDecimal finite(double result) {
    if (!Double.isFinite(result)) {
      throw new ValueException("The result is not a finite number.");
    }
    return BigDecimal.valueOf(result);
  }

  private static BigDecimal parseInt(Value value, long base) {
    if (!(value instanceof Value.Text(String text))) {
      throw Conversion.mismatch("a string", value);
    }
    if (base < 2 || base > DIGITS.length()) {
      throw new ValueException("The base must be from 2 to 62.");
    }
    String digits = text.substring(text.startsWith("-") || text.startsWith("+") ? 1 : 0);
    int[] values =
        (base <= 36 ? digits.toLowerCase(Locale.ROOT) : digits)
            .chars()
            .limit(Limits.DIGITS + 1)
            .map(DIGITS::indexOf)
            .toArray();
    if (values.length == 0
        || values.length > Limits.DIGITS
        || Arrays.stream(values).anyMatch(digit -> digit < 0 || digit >= base)) {
      throw new ValueException(Values.quote(text) + " is not a whole number in base " + base + ".");
    }
    BigInteger result = BigInteger.ZERO;
    for (int digit : values) {
      result = result.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(digit));
    }
    return new BigDecimal(text.startsWith("-") ? result.negate() : result);
  }
}
