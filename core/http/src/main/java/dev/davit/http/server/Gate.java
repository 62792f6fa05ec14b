package dev.davit.http.server;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Role;
import java.net.InetAddress;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.HostPort;

/** Finds out who sent a request. */
@FunctionalInterface
public interface Gate {
  /** Throws {@link ApiException} if the sender may not even use a public route. */
  Pass admit(HttpFields headers);

  /**
   * A sender.
   *
   * @param refusal why it is taken for nobody, if it is
   */
  record Pass(Identity caller, String refusal) {
    void require(Role needed) {
      if (needed == Role.PUBLIC) {
        return;
      }
      if (!refusal.isEmpty()) {
        throw ApiException.denied(refusal);
      }
      if (!caller.role().includes(needed)) {
        throw ApiException.denied(
            "this needs the role " + needed + ", and the token has " + caller.role());
      }
      if (needed == Role.ADMIN && !caller.namespaces().isEmpty()) {
        throw ApiException.denied("this needs an admin token that is not limited by namespace");
      }
    }
  }

  static Gate forTokens(Function<String, Optional<Identity>> holders) {
    return headers -> {
      String given = tokenIn(headers);
      if (given.isEmpty()) {
        return new Pass(
            Identity.NOBODY, "send a token; the agent's is in admin.token in its data folder");
      }
      return holders
          .apply(given)
          .map(holder -> new Pass(holder, ""))
          .orElseGet(() -> new Pass(Identity.NOBODY, "the token is not known, or has expired"));
    };
  }

  /** With no token, any web page could otherwise have a local browser submit a job. */
  static Gate forLocalCallers(String scheme) {
    Pass owner = new Pass(new Identity("anonymous", "", Role.ADMIN, Set.of()), "");
    return headers -> {
      String host = headers.get(HttpHeader.HOST);
      if (host != null && !isLoopback(host)) {
        throw ApiException.denied(
            "with tokens off, the Host must be localhost or a loopback address");
      }
      String origin = headers.get(HttpHeader.ORIGIN);
      if (origin != null && (host == null || !origin.equalsIgnoreCase(scheme + "://" + host))) {
        throw ApiException.denied("with tokens off, a request from another Origin is refused");
      }
      return owner;
    };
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
