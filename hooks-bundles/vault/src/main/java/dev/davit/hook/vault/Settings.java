package dev.davit.hook.vault;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.tls.ClientTls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** The agent's {@code vault} block. */
final class Settings {
  static final String CLUSTER = "default";

  private final Data block;

  private Settings(Data block) {
    this.block = block;
  }

  /** Touches neither the network nor the files' contents. */
  static Settings read(Data block, Map<String, String> environment) throws PluginException {
    String token =
        block.text("token").isEmpty()
            ? environment.getOrDefault("VAULT_TOKEN", "")
            : block.text("token");
    Settings settings = new Settings(block.with("token", token.strip()));
    if (settings.isEnabled()) {
      try {
        settings.check();
      } catch (IllegalArgumentException mistake) {
        throw PluginException.fatal(String.valueOf(mistake.getMessage()));
      }
    }
    return settings;
  }

  private void check() {
    require(!address().isEmpty(), "address is required, since there is no default");
    require(
        isPlainUrl(address()),
        "address must be an http or https URL with no user, query or fragment");
    require(
        List.of("", CLUSTER).contains(block.text("name")),
        "name can only be \"default\", since an agent has one Vault");
    require(
        path("cert_file").isPresent() == path("key_file").isPresent(),
        "cert_file and key_file go together");
    for (String key : List.of("ca_file", "ca_path", "cert_file", "key_file")) {
      require(
          path(key).map(Files::isReadable).orElse(true),
          key + " cannot be read: " + block.text(key));
    }
    require(
        !hasToken() || block.flag("allow_unauthenticated"),
        "allow_unauthenticated = false is refused, since Davit checks no submitter's Vault token. Limit jobs with allowed_policies");
    require(checkInterval().toMillis() >= 100, "check_interval must be at least 100ms");
    require(taskTokenLifetime().toSeconds() >= 2, "task_token_ttl must be at least 2s");
    require(!identityLifetime().isNegative(), "default_identity's ttl cannot be negative");
    if (identity().flag("env") || identity().flag("file")) {
      LoggerFactory.getLogger(Settings.class)
          .warn(
              "vault.default_identity's env and file are ignored. A task that needs the JWT itself has an identity block named vault_default");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static boolean isPlainUrl(String address) {
    try {
      return address.matches("https?://[^@?#]+") && new URI(address).getHost() != null;
    } catch (URISyntaxException _) {
      return false;
    }
  }

  boolean isEnabled() {
    return block.flag("enabled");
  }

  String address() {
    return block.text("address").replaceFirst("/+$", "");
  }

  String namespace() {
    return block.text("namespace");
  }

  Duration checkInterval() {
    return block.duration("check_interval");
  }

  boolean hasToken() {
    return !block.text("token").isEmpty();
  }

  Access ownAccess() {
    return Access.of(block.text("token"), namespace());
  }

  String createFromRole() {
    return block.text("create_from_role");
  }

  /** Empty if the operator gave no list, which differs from an empty one. */
  Optional<List<String>> allowedPolicies() {
    return block.has("allowed_policies")
        ? Optional.of(block.texts("allowed_policies"))
        : Optional.empty();
  }

  Duration taskTokenLifetime() {
    return block.duration("task_token_ttl");
  }

  String jwtMount() {
    return block.text("jwt_auth_backend_path").replaceAll("^/+|/+$", "");
  }

  Optional<IdentityRequest> defaultIdentity(String name) {
    return identity().isEmpty()
        ? Optional.empty()
        : Optional.of(
            IdentityRequest.named(name)
                .withAudience(identity().texts("aud"))
                .withLifetime(identityLifetime()));
  }

  Data extraClaims() {
    return identity().block("extra_claims");
  }

  private Data identity() {
    return block.block("default_identity");
  }

  private Duration identityLifetime() {
    return identity().duration("ttl");
  }

  ClientTls tls() throws IOException {
    return new ClientTls(
        ClientTls.authorities(path("ca_file").orElse(null), path("ca_path").orElse(null)),
        path("cert_file").orElse(null),
        path("key_file").orElse(null),
        block.text("tls_server_name"),
        block.flag("tls_skip_verify"));
  }

  private Optional<Path> path(String key) {
    return Optional.of(block.text(key)).filter(text -> !text.isEmpty()).map(Path::of);
  }
}
