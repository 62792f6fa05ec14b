package dev.davit.http.access;

import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.http.server.Identity;
import dev.davit.http.wire.Shape;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;

/**
 * Signs a browser in without showing it the user's token. A secret that works once, and so may
 * stand in a link, buys a session: a token with the same rights that ends sooner.
 */
public final class SignInRoutes implements RouteProvider {
  private static final Duration LINK_LIFE = Duration.ofMinutes(10);
  private static final int MOST_LINKS = 1000;

  private record Link(Identity maker, Instant expires) {}

  private final Tokens tokens;
  private final boolean enabled;
  private final SequencedMap<String, Link> links = new LinkedHashMap<>();

  public SignInRoutes(Tokens tokens, boolean enabled) {
    this.tokens = tokens;
    this.enabled = enabled;
  }

  @Override
  public List<Route> routes() {
    String path = "/v1/acl/token/onetime";
    return List.of(
        Route.put(
            path,
            Role.READ,
            "Make a secret that signs in once",
            TokenRoutes.only(enabled, this::offer)),
        Route.put(
            path + "/exchange",
            Role.PUBLIC,
            "Exchange that secret for a session",
            TokenRoutes.only(enabled, this::exchange)),
        Route.delete(
            "/v1/acl/token/self",
            Role.READ,
            "End the caller's session",
            TokenRoutes.only(enabled, this::signOut)));
  }

  private synchronized Reply offer(Request call) {
    if (links.size() >= MOST_LINKS) {
      links.pollFirstEntry();
    }
    String secret = UUID.randomUUID().toString();
    Link link = new Link((Identity) call.caller(), tokens.clock().instant().plus(LINK_LIFE));
    links.put(secret, link);
    Shape json =
        Shape.of("OneTimeSecretID", secret)
            .and("AccessorID", link.maker().accessor())
            .and("ExpiresAt", link.expires());
    return Reply.json(Shape.of("OneTimeToken", json)).withHeader("Cache-Control", "no-store");
  }

  private Reply exchange(Request call) {
    Tokens.Issued session =
        take(call.bodyWith("OneTimeSecretID").text("OneTimeSecretID"))
            .filter(link -> tokens.clock().instant().isBefore(link.expires()))
            .flatMap(link -> tokens.beginSession(link.maker()))
            .orElseThrow(() -> ApiException.denied("the link has been used, or has expired"));
    Shape token = TokenRoutes.json(session.token()).and("SecretID", session.secret());
    return Reply.json(Shape.of("Token", token)).withHeader("Cache-Control", "no-store");
  }

  private synchronized Optional<Link> take(String secret) {
    return Optional.ofNullable(links.remove(secret));
  }

  private Reply signOut(Request call) {
    String accessor = ((Identity) call.caller()).accessor();
    if (accessor.isEmpty()
        || Tokens.find(tokens.store().state(), accessor).value().maker() == null) {
      throw ApiException.conflict("this token is no session; an admin can revoke it");
    }
    return Reply.empty().withIndex(tokens.revoke(accessor));
  }
}
