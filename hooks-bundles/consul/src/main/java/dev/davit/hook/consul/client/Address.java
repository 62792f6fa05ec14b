package dev.davit.hook.consul.client;

import dev.davit.wire.Endpoint;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where Consul listens.
 *
 * @param host an IPv6 address has no brackets. With port zero, this is the path of a Unix socket
 */
public record Address(String host, int port, boolean tls) {
  private static final String UNIX = "unix://";
  private static final Pattern TCP =
      Pattern.compile("(?:(https?)://)?(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?/?");

  static Address parse(String setting, String text, boolean tls) {
    if (text.startsWith(UNIX + "/")) {
      return new Address(text.substring(UNIX.length()), 0, false);
    }
    Matcher parts = TCP.matcher(text);
    if (parts.matches()) {
      boolean secure = tls || "https".equals(parts.group(1));
      int usual = secure ? 443 : 80;
      int port = parts.group(4) == null ? usual : Integer.parseInt(parts.group(4));
      if (port > 0 && port <= 65_535) {
        return new Address(parts.group(2) == null ? parts.group(3) : parts.group(2), port, secure);
      }
    }
    throw new IllegalArgumentException(
        setting + " must be HOST:PORT, perhaps after http:// or https://, or unix:///PATH");
  }

  public boolean isUnix() {
    return port == 0;
  }

  /** Without TLS, for those who pass on what another has encrypted. */
  public Endpoint bare() {
    return isUnix() ? Endpoint.unix(Path.of(host)) : Endpoint.tcp(host, port);
  }

  /** As Consul's tools take it. */
  @Override
  public String toString() {
    return isUnix() ? UNIX + host : (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
