package dev.davit.hcl.functions;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic on IP prefixes. */
enum NetworkFunction implements Builtin {
  CIDRHOST,
  CIDRNETMASK,
  CIDRSUBNET,
  CIDRSUBNETS;

  @Override
  public Arity arity() {
    return switch (this) {
      case CIDRNETMASK -> Arity.exactly(1);
      case CIDRHOST -> Arity.exactly(2);
      case CIDRSUBNET -> Arity.exactly(3);
      case CIDRSUBNETS -> Arity.atLeast(1);
    };
  }

  @Override
  public Value call(Arguments in) {
    Prefix prefix = Prefix.parse(in.string(0));
    return switch (this) {
      case CIDRHOST -> Value.of(prefix.host(whole(in.number(1))));
      case CIDRNETMASK -> Value.of(prefix.mask());
      case CIDRSUBNET -> Value.of(prefix.subnet(in.whole(1), whole(in.number(2))).toString());
      case CIDRSUBNETS -> consecutive(prefix, in.from(1));
    };
  }

  private static BigInteger whole(BigDecimal number) {
    if (number.scale() > 0) {
      throw new ValueException(
          "Expected a whole number, but found " + number.toPlainString() + ".");
    }
    return number.toBigInteger();
  }

  private static Value consecutive(Prefix prefix, List<Value> extensions) {
    List<String> subnets = new ArrayList<>();
    BigInteger used = BigInteger.ZERO;
    for (Value extension : extensions) {
      long bits = extension.asLong();
      if (bits < 1) {
        throw new ValueException("Each subnet must extend the prefix by at least one bit.");
      }
      BigInteger size = prefix.subnet(bits, BigInteger.ZERO).size();
      BigInteger number = used.add(size).subtract(BigInteger.ONE).divide(size);
      subnets.add(prefix.subnet(bits, number).toString());
      used = number.add(BigInteger.ONE).multiply(size);
    }
    return Values.strings(subnets);
  }
}
