package dev.davit.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.security.MessageDigest;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.HostPort;

/** Decides what the sender of a request may do. */
@FunctionalInterface
interface Gate {
  /** Throws {@link ApiException} if the sender may do nothing. */
  Access admit(HttpFields headers);

  static Gate forToken(String adminToken) {
    byte[] expected = adminToken.getBytes(UTF_8);
    return headers -> {
      String given = tokenIn(headers);
      if (given.isEmpty()) {
        throw denied("send a token; the agent's is in admin.token in its data folder");
      }
      // The time that this takes depends only on the length of the first argument.
      if (!MessageDigest.isEqual(given.getBytes(UTF_8), expected)) {
        throw denied("the token is not known");
      }
      return Access.ADMIN;
    };
  }

  /** With no token, any web page could otherwise have a local browser submit a job. */
  static Gate forLocalCallers() {
    return headers -> {
      String host = headers.get(HttpHeader.HOST);
      if (host != null && !isLoopback(host)) {
        throw denied("with tokens off, the Host must be localhost or a loopback address");
      }
      String origin = headers.get(HttpHeader.ORIGIN);
      if (origin != null && (host == null || !origin.equalsIgnoreCase("http://" + host))) {
        throw denied("with tokens off, a request from another Origin is refused");
      }
      return Access.ADMIN;
    };
  }

  static ApiException denied(String reason) {
    return new ApiException(HttpStatus.FORBIDDEN_403, "Permission denied: " + reason);
  }

  private static String tokenIn(HttpFields headers) {
    String token = headers.get("X-Nomad-Token");
    if (token != null && !token.isBlank()) {
      return token.strip();
    }
    String scheme = "Bearer ";
    String header = headers.get(HttpHeader.AUTHORIZATION);
    return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
        ? header.substring(scheme.length()).strip()
        : "";
  }

  /** Looks no name up, since a stranger's name can be made to resolve to loopback. */
  private static boolean isLoopback(String authority) {
    try {
      String host = new HostPort(authority).getHost();
      return host.equalsIgnoreCase("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
