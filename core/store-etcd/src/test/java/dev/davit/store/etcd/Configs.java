package dev.davit.store.etcd;

import dev.davit.config.EtcdConfig;
import dev.davit.config.Halt;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Settings for tests, each under a prefix of its own. */
final class Configs {
  private Configs() {}

  static EtcdConfig of(List<URI> endpoints) {
    return of(endpoints, UUID.randomUUID() + "/", Duration.ZERO);
  }

  static EtcdConfig of(List<URI> endpoints, String prefix, Duration grace) {
    return new EtcdConfig(
        endpoints,
        prefix,
        EtcdConfig.Tls.DEFAULT,
        Optional.empty(),
        Duration.ofSeconds(2),
        grace,
        Duration.ZERO);
  }

  static EtcdStore open(EtcdConfig config, Halt halt) {
    return new EtcdStore(new Etcd(config), new Layout(config.prefix()), halt);
  }
}
