package dev.davit.hook.identity;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.WhileStarted;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Publishes the signing keys, and lets an operator change them. */
record KeyRoutes(WhileStarted<Issuer> issuer) {
  private static final String JWKS = "/.well-known/jwks.json";
  private static final String KEYRING = "/v1/operator/keyring/";

  List<Route> all() {
    return List.of(
        Route.get(JWKS, Role.PUBLIC, "The keys that sign tasks' identities", _ -> jwks()),
        Route.get(
            "/.well-known/openid-configuration",
            Role.PUBLIC,
            "The OIDC discovery document",
            _ -> discovery()),
        Route.get(KEYRING + "keys", Role.ADMIN, "Lists the signing keys", _ -> list()),
        Route.put(KEYRING + "rotate", Role.ADMIN, "Adds a signing key", this::rotate)
            .taking("publish_time"),
        Route.delete(KEYRING + "key/{id}", Role.ADMIN, "Removes a signing key", this::remove)
            .taking("force"));
  }

  private Reply jwks() throws PluginException, InterruptedException {
    return Reply.json(Map.of("keys", keyring().all().stream().map(SigningKey::toJwk).toList()));
  }

  private Reply discovery() throws InterruptedException {
    String url =
        issuer
            .await()
            .url()
            .orElseThrow(
                () -> ApiException.notFound("OIDC discovery is off, since no oidc_issuer is set"));
    return Reply.json(
        Data.builder()
            .put("issuer", url)
            .put("jwks_uri", url.replaceFirst("/+$", "") + JWKS)
            .put("id_token_signing_alg_values_supported", List.of(Jwt.ALGORITHM))
            .put("response_types_supported", List.of("code"))
            .put("subject_types_supported", List.of("public"))
            .build());
  }

  private Reply list() throws PluginException, InterruptedException {
    Keyring keyring = keyring();
    List<SigningKey> keys = keyring.all();
    SigningKey active = keyring.activeAmong(keys);
    return Reply.json(keys.stream().map(key -> describe(key, keyring, active)).toList());
  }

  private Reply rotate(Request request) throws PluginException, InterruptedException {
    Instant signsFrom;
    try {
      signsFrom = Instant.EPOCH.plusNanos(Long.parseLong(request.text("publish_time", "0")));
    } catch (NumberFormatException _) {
      throw request.invalid("publish_time", "a time in Unix nanoseconds");
    }
    Keyring keyring = keyring();
    SigningKey key = keyring.rotate(signsFrom);
    long index = keyring.revision();
    return Reply.json(Map.of("Key", describe(key, keyring, keyring.active()), "Index", index))
        .withIndex(index);
  }

  private Reply remove(Request request) throws PluginException, InterruptedException {
    Keyring keyring = keyring();
    String id = request.path("id");
    if (!keyring.has(id)) {
      throw ApiException.notFound("key", id);
    }
    if (!keyring.remove(id)) {
      throw ApiException.conflict("the active key cannot be removed; rotate first");
    }
    long index = keyring.revision();
    return Reply.json(Map.of("Index", index)).withIndex(index);
  }

  private static Data describe(SigningKey key, Keyring keyring, SigningKey active) {
    String otherwise = keyring.isWaiting(key) ? "prepublished" : "inactive";
    return Data.builder()
        .put("KeyID", key.id())
        .put("Algorithm", Jwt.ALGORITHM)
        .put("State", key.id().equals(active.id()) ? "active" : otherwise)
        .put("CreateTime", Instant.EPOCH.until(key.created()))
        .put(
            "PublishTime",
            key.signsFrom().equals(key.created())
                ? Duration.ZERO
                : Instant.EPOCH.until(key.signsFrom()))
        .build();
  }

  private Keyring keyring() throws InterruptedException {
    return issuer.await().keyring();
  }
}
