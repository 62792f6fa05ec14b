package dev.davit.hook.template.engine.functions;

import dev.davit.hook.template.engine.value.Failure;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An address of one of this machine's interfaces. */
record Address(String name, InetAddress ip, int prefix, Set<String> flags) {
  private static final String PRIVATE =
      "10.0.0.0/8|172.16.0.0/12|192.168.0.0/16|100.64.0.0/10|192.0.0.0/24|192.0.2.0/24|198.18.0.0/15"
          + "|198.51.100.0/24|203.0.113.0/24|fc00::/7|2001:db8::/32";

  static List<Address> all() {
    List<Address> addresses = new ArrayList<>();
    try {
      for (NetworkInterface device :
          NetworkInterface.networkInterfaces()
              .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
              .toList()) {
        for (InterfaceAddress address : device.getInterfaceAddresses()) {
          InetAddress ip = address.getAddress();
          addresses.add(
              new Address(
                  device.getName(), ip, address.getNetworkPrefixLength(), flags(device, ip)));
        }
      }
    } catch (SocketException e) {
      throw new Failure("cannot list the network interfaces: " + e.getMessage());
    }
    return addresses;
  }

  private static Set<String> flags(NetworkInterface device, InetAddress ip) throws SocketException {
    boolean forwardable = !ip.isLoopbackAddress() && !ip.isLinkLocalAddress();
    return Stream.of(
            device.isUp() ? "up" : "down",
            device.isLoopback() ? "loopback" : "",
            device.isPointToPoint() ? "point-to-point" : "",
            device.supportsMulticast() ? "multicast" : "",
            ip.isLinkLocalAddress() ? "link-local unicast" : "",
            forwardable ? "forwardable" : "",
            forwardable ? "global unicast" : "")
        .collect(Collectors.toSet());
  }

  boolean isVersion4() {
    return ip instanceof Inet4Address;
  }

  boolean isPrivate() {
    return isInAny(PRIVATE);
  }

  BigInteger number() {
    return new BigInteger(1, ip.getAddress());
  }

  /** The networks are in CIDR notation, with bars between them. */
  boolean isInAny(String networks) {
    for (String network : networks.split("\\|", -1)) {
      try {
        String[] parts = network.split("/", 2);
        byte[] base = InetAddress.ofLiteral(parts[0]).getAddress();
        int free = parts.length == 1 ? 0 : base.length * 8 - Integer.parseUnsignedInt(parts[1]);
        if (base.length == ip.getAddress().length
            && new BigInteger(1, base).xor(number()).bitLength() <= free) {
          return true;
        }
      } catch (IllegalArgumentException _) {
        throw new Failure("a network is not in CIDR notation");
      }
    }
    return false;
  }

  /** With the longest run of zeros left out, and no scope. */
  String text() {
    String text = ip.getHostAddress().replaceFirst("%.*", "");
    for (int zeros = 8; zeros > 1 && !text.contains("::"); zeros--) {
      text = text.replaceFirst("(^|:)0(:0){" + (zeros - 1) + "}(:|$)", "::");
    }
    return text;
  }

  String attribute(String attribute) {
    return switch (attribute.toLowerCase(Locale.ROOT)) {
      case "address" -> text();
      case "name" -> name;
      case "mask_bits" -> Integer.toString(prefix);
      case "type" -> isVersion4() ? "IPv4" : "IPv6";
      case "string" -> text() + "/" + prefix;
      default -> throw new Failure("the attributes are address, name, mask_bits, type and string");
    };
  }
}
