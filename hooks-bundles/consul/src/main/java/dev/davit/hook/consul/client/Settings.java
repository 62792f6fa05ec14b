package dev.davit.hook.consul.client;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.tls.ClientTls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** The agent's {@code consul} block, over the variables that Consul's own tools read. */
public final class Settings {
  public static final String CLUSTER = "default";

  private static final String LOCAL = "127.0.0.1:8500";
  private static final Map<String, String> TEXT_VARIABLES =
      Map.of(
          "address", "CONSUL_HTTP_ADDR",
          "grpc_address", "CONSUL_GRPC_ADDR",
          "token", "CONSUL_HTTP_TOKEN",
          "auth", "CONSUL_HTTP_AUTH",
          "namespace", "CONSUL_NAMESPACE",
          "ca_file", "CONSUL_CACERT",
          "grpc_ca_file", "CONSUL_GRPC_CACERT",
          "cert_file", "CONSUL_CLIENT_CERT",
          "key_file", "CONSUL_CLIENT_KEY",
          "tls_server_name", "CONSUL_TLS_SERVER_NAME");
  private static final Map<String, String> FLAG_VARIABLES =
      Map.of("ssl", "CONSUL_HTTP_SSL", "verify_ssl", "CONSUL_HTTP_SSL_VERIFY");

  private final Data block;
  private final boolean configured;

  private Settings(Data block, boolean configured) {
    this.block = block;
    this.configured = configured;
  }

  /** Touches neither the network nor the files' contents. */
  public static Settings read(Data written, Map<String, String> environment)
      throws PluginException {
    Data.Builder merged = written.toBuilder();
    for (Map.Entry<String, String> key : TEXT_VARIABLES.entrySet()) {
      if (written.text(key.getKey()).isEmpty()) {
        merged.put(key.getKey(), environment.get(key.getValue()));
      }
    }
    for (Map.Entry<String, String> key : FLAG_VARIABLES.entrySet()) {
      String value = environment.getOrDefault(key.getValue(), "");
      if (!written.has(key.getKey()) && !value.isEmpty()) {
        merged.put(key.getKey(), value.matches("(?i)1|t|true"));
      }
    }
    Settings settings = new Settings(merged.build(), !written.text("address").isEmpty());
    try {
      if (settings.isEnabled() && !written.isEmpty()) {
        settings.check();
      }
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()));
    }
    return settings;
  }

  private void check() {
    if (!block.text("address").isEmpty()) {
      var _ = address();
    }
    var _ = grpcAddress();
    require(
        List.of("", CLUSTER).contains(block.text("name")),
        "name can only be \"default\", since an agent has one Consul");
    require(
        file("cert_file").isPresent() == file("key_file").isPresent(),
        "cert_file and key_file go together");
    for (String key : List.of("ca_file", "grpc_ca_file", "cert_file", "key_file")) {
      require(
          file(key).map(Files::isReadable).orElse(true),
          key + " cannot be read: " + block.text(key));
    }
    require(
        isUnlessDenied("allow_unauthenticated"),
        "allow_unauthenticated = false is refused, since Davit checks no submitter's Consul token");
    require(timeout().isPositive(), "timeout must be more than 0");
    require(syncInterval().toMillis() >= 100, "sync_interval must be at least 100ms");
    if (block.has("service_identity") || block.has("task_identity")) {
      LoggerFactory.getLogger(Settings.class)
          .warn(
              "consul.service_identity and task_identity are ignored. Services and templates use consul.token");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private boolean isUnlessDenied(String key) {
    return !block.has(key) || block.flag(key);
  }

  public boolean isEnabled() {
    return isUnlessDenied("enabled");
  }

  /** Whether the configuration says that there is a Consul. Otherwise one has to be found. */
  public boolean isConfigured() {
    return configured && isEnabled();
  }

  public Address address() {
    String text = block.text("address");
    return Address.parse("address", text.isEmpty() ? LOCAL : text, block.flag("ssl"));
  }

  public Optional<Address> grpcAddress() {
    return text("grpc_address")
        .map(text -> Address.parse("grpc_address", text, file("grpc_ca_file").isPresent()));
  }

  public String token() {
    return block.text("token").strip();
  }

  /** {@code USER:PASSWORD}, for a proxy in front of Consul. */
  public Optional<String> basicAuth() {
    return text("auth");
  }

  public String namespace() {
    return block.text("namespace");
  }

  public Duration timeout() {
    return duration("timeout", Duration.ofSeconds(5));
  }

  public Duration syncInterval() {
    return duration("sync_interval", Duration.ofSeconds(10));
  }

  /** Consul's own command, as a path or a name. */
  public String program() {
    return text("program").orElse("consul");
  }

  public boolean verifiesTls() {
    return isUnlessDenied("verify_ssl");
  }

  public boolean sharesTls() {
    return isUnlessDenied("share_ssl");
  }

  public String serverName() {
    return block.text("tls_server_name");
  }

  public Optional<Path> file(String key) {
    return text(key).map(Path::of);
  }

  ClientTls tls() {
    return new ClientTls(
        file("ca_file").stream().toList(),
        file("cert_file").orElse(null),
        file("key_file").orElse(null),
        serverName(),
        !verifiesTls());
  }

  private Duration duration(String key, Duration otherwise) {
    return text(key).isEmpty() ? otherwise : block.duration(key);
  }

  private Optional<String> text(String key) {
    return Optional.of(block.text(key)).filter(text -> !text.isEmpty());
  }
}
