package dev.davit.hook.artifact;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code http_proxy}, {@code https_proxy} and {@code no_proxy}, in either case. */
final class Proxies {
  private Proxies() {}

  static Optional<Url> of(Url url, Settings settings) throws Refusal {
    String proxy = variable(settings, url.scheme() + "_proxy");
    String host = url.bareHost().toLowerCase(Locale.ROOT);
    if (proxy.isEmpty()
        || host.matches("localhost|127(\\.\\d+){3}|::1")
        || Stream.of(variable(settings, "no_proxy").toLowerCase(Locale.ROOT).split("[, ]+"))
            .anyMatch(rule -> exempts(rule, host) || exempts(rule, host + ":" + url.webPort()))) {
      return Optional.empty();
    }
    if (proxy.contains("://") && !proxy.startsWith("http://")) {
      throw Refusal.failed("the agent's proxy is not supported: only an http:// one is");
    }
    return Optional.of(Url.parse(proxy.contains("://") ? proxy : "http://" + proxy));
  }

  private static boolean exempts(String rule, String host) {
    if (rule.contains("/")) {
      return inNetwork(rule.split("/", 2), host);
    }
    String domain = rule.replaceFirst("^\\*?\\.", "");
    return rule.equals("*")
        || host.equals(domain)
        || (!domain.isEmpty() && host.endsWith("." + domain));
  }

  private static boolean inNetwork(String[] network, String host) {
    try {
      byte[] first = InetAddress.ofLiteral(network[0]).getAddress();
      byte[] address = InetAddress.ofLiteral(host).getAddress();
      int free = first.length * Byte.SIZE - Integer.parseInt(network[1]);
      return first.length == address.length
          && new BigInteger(1, first).xor(new BigInteger(1, address)).bitLength() <= free;
    } catch (IllegalArgumentException _) {
      return false; // A name is in no network.
    }
  }

  private static String variable(Settings settings, String name) {
    String upper = settings.variable(name.toUpperCase(Locale.ROOT));
    return upper.isEmpty() ? settings.variable(name) : upper;
  }
}
