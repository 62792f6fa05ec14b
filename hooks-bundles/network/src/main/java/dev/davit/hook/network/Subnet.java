package dev.davit.hook.network;

import dev.davit.api.PluginException;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;

/** A range of addresses. */
record Subnet(InetAddress base, int bits) {
  static Subnet parse(String setting, String text) throws PluginException {
    String[] parts = text.split("/", -1);
    try {
      if (parts.length == 2) {
        Subnet subnet = new Subnet(InetAddress.ofLiteral(parts[0]), Integer.parseInt(parts[1]));
        if (subnet.bits >= 0 && subnet.freeBits() >= 0) {
          return subnet;
        }
      }
    } catch (IllegalArgumentException _) {
      // Reported below.
    }
    throw PluginException.fatal(
        "%s must be a range such as 10.0.0.0/24, but is \"%s\"".formatted(setting, text));
  }

  boolean isIpv6() {
    return base instanceof Inet6Address;
  }

  boolean contains(InetAddress address) {
    return address instanceof Inet6Address == isIpv6() && prefixOf(address).equals(prefixOf(base));
  }

  private BigInteger prefixOf(InetAddress address) {
    return new BigInteger(1, address.getAddress()).shiftRight(freeBits());
  }

  private int freeBits() {
    return base.getAddress().length * Byte.SIZE - bits;
  }

  @Override
  public String toString() {
    return base.getHostAddress() + "/" + bits;
  }
}
