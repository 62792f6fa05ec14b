package dev.davit.hcl.functions;

import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Values;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An IPv4 or IPv6 network: its first address, its prefix length, and the bits in an address. */
record Prefix(BigInteger first, int length, int width) {
  private static final String IPV4 = "((0|[1-9]\\d{0,2})\\.){3}(0|[1-9]\\d{0,2})";

  static Prefix parse(String text) {
    String problem = Values.quote(text) + " is not a network such as 10.0.0.0/16.";
    if (!text.matches("(" + IPV4 + "|[\\p{XDigit}:.]{2,45})/\\d{1,3}")) {
      throw new ValueException(problem);
    }
    String address = text.substring(0, text.indexOf('/'));
    int length = Integer.parseInt(text.substring(address.length() + 1));
    try {
      byte[] bytes =
          (address.matches(IPV4)
                  ? Inet4Address.ofLiteral(address)
                  : Inet6Address.ofLiteral(address))
              .getAddress();
      int width = bytes.length * Byte.SIZE;
      if (length > width) {
        throw new ValueException(problem);
      }
      return new Prefix(
          new BigInteger(1, bytes).shiftRight(width - length).shiftLeft(width - length),
          length,
          width);
    } catch (IllegalArgumentException e) {
      throw new ValueException(problem);
    }
  }

  BigInteger size() {
    return BigInteger.ONE.shiftLeft(width - length);
  }

  /** A negative number counts from the end. */
  String host(BigInteger number) {
    BigInteger offset = number.signum() < 0 ? size().add(number) : number;
    if (offset.signum() < 0 || offset.compareTo(size()) >= 0) {
      throw new ValueException(this + " has no host number " + number + ".");
    }
    return print(first.add(offset));
  }

  String mask() {
    return print(BigInteger.ONE.shiftLeft(width).subtract(size()));
  }

  Prefix subnet(long bits, BigInteger number) {
    if (bits < 0 || bits > width - length || number.signum() < 0 || number.bitLength() > bits) {
      throw new ValueException(
          this + " has no room for subnet " + number + " with " + bits + " more bits.");
    }
    int longer = length + (int) bits;
    return new Prefix(first.add(number.shiftLeft(width - longer)), longer, width);
  }

  private String print(BigInteger address) {
    int step = width == 32 ? 8 : 16;
    List<String> groups = new ArrayList<>();
    for (int shift = width - step; shift >= 0; shift -= step) {
      groups.add(
          Integer.toString(
              address.shiftRight(shift).intValue() & ((1 << step) - 1), width == 32 ? 10 : 16));
    }
    if (width == 32) {
      return String.join(".", groups);
    }
    // The first of the longest runs of zeros is left out.
    for (int run = groups.size(); run >= 2; run--) {
      int start = Collections.indexOfSubList(groups, Collections.nCopies(run, "0"));
      if (start >= 0) {
        return String.join(":", groups.subList(0, start))
            + "::"
            + String.join(":", groups.subList(start + run, groups.size()));
      }
    }
    return String.join(":", groups);
  }

  @Override
  public String toString() {
    return print(first) + "/" + length;
  }
}
