package dev.davit.launcher.config;

import dev.davit.config.EtcdConfig;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Range;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads the {@code store "etcd"} block. */
record StoreSettings(Merged merged, Diagnostics diagnostics) {
  private static final int USUAL_PORT = 2379;

  Optional<EtcdConfig> read() {
    return merged.storeBlock().map(this::read);
  }

  private EtcdConfig read(Range block) {
    List<URI> endpoints = merged.get(Settings.ETCD_ENDPOINTS);
    EtcdConfig.Tls tls =
        new EtcdConfig.Tls(
            merged.get(Settings.ETCD_AUTHORITIES),
            merged.get(Settings.ETCD_CERTIFICATE),
            merged.get(Settings.ETCD_KEY),
            merged.get(Settings.ETCD_SERVER_NAME));
    EtcdConfig.Login login =
        new EtcdConfig.Login(merged.get(Settings.ETCD_USER), merged.get(Settings.ETCD_PASSWORD));
    if (merged.placeOf(Settings.ETCD_ENDPOINTS).isEmpty()) {
      diagnostics.error(block, "The store needs endpoints, such as [\"https://10.0.0.5:2379\"].");
    }
    if (tls.certificate().isPresent() != tls.key().isPresent()) {
      diagnostics.error(block, "The store's cert_file and key_file go together.");
    }
    if (login.user().isEmpty() != login.password().isEmpty()) {
      diagnostics.error(block, "The store's username and password go together.");
    }
    if (!tls.equals(EtcdConfig.Tls.DEFAULT)
        && endpoints.stream().anyMatch(endpoint -> endpoint.getScheme().equals("http"))) {
      diagnostics.error(
          block, "The store has TLS settings, so its endpoints must start with https://.");
    }
    return new EtcdConfig(
        endpoints,
        merged.get(Settings.ETCD_PREFIX),
        tls,
        Optional.of(login).filter(given -> !given.user().isEmpty()),
        merged.get(Settings.HEARTBEAT_TTL),
        merged.get(Settings.GRACE_PERIOD),
        merged.get(Settings.COMPACTION_INTERVAL));
  }

  static List<URI> endpoints(Value value) {
    if (value.asList().isEmpty()) {
      throw new ValueException("It must name at least one member of etcd.");
    }
    return value.asList().stream().map(item -> endpoint(item.asString())).distinct().toList();
  }

  private static URI endpoint(String text) {
    try {
      URI uri = new URI(text);
      if (text.matches("https?://[^/@?#]+/?") && uri.getHost() != null && uri.getPort() <= 0xffff) {
        int port = uri.getPort() < 0 ? USUAL_PORT : uri.getPort();
        return new URI(uri.getScheme(), null, uri.getHost(), port, null, null, null);
      }
    } catch (URISyntaxException _) {
      // The same advice serves. The text is not quoted, as it may hold a password.
    }
    throw new ValueException("Each must be http://HOST:PORT or https://HOST:PORT.");
  }

  static String prefix(Value value) {
    String name = Readers.name(value);
    return name.endsWith("/") ? name : name + "/";
  }

  static Duration ttl(Value value) {
    Duration ttl = Readers.duration(value);
    if (ttl.toSeconds() < 2 || ttl.toMillisPart() != 0) {
      throw new ValueException("It must be a whole number of seconds, and at least 2s.");
    }
    return ttl;
  }
}
