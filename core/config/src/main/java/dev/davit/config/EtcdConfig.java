package dev.davit.config;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The {@code store "etcd"} block.
 *
 * @param endpoints each with a scheme, a host and a port
 * @param prefix what all the cluster's keys start with; it ends in a slash
 * @param gracePeriod how long after etcd's return no node is marked down
 * @param compactionInterval zero to leave etcd's history alone
 */
public record EtcdConfig(
    List<URI> endpoints,
    String prefix,
    Tls tls,
    Optional<Login> login,
    Duration heartbeatTtl,
    Duration gracePeriod,
    Duration compactionInterval) {
  /**
   * For {@code https} endpoints. The files are PEM.
   *
   * @param serverName empty for each endpoint's host
   */
  public record Tls(
      Optional<Path> authorities,
      Optional<Path> certificate,
      Optional<Path> key,
      String serverName) {
    public static final Tls DEFAULT =
        new Tls(Optional.empty(), Optional.empty(), Optional.empty(), "");
  }

  /** One of etcd's users. */
  public record Login(String user, String password) {
    @Override
    public String toString() {
      return user;
    }
  }
}
