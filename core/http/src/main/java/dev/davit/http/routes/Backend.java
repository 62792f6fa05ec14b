package dev.davit.http.routes;

import dev.davit.config.AgentConfig;
import dev.davit.jobspec.CatalogSource;
import dev.davit.lifecycle.LocalNode;
import dev.davit.monitor.MetricSource;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.NodeRecord;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.eclipse.jetty.util.HostPort;

/**
 * What the routes stand on.
 *
 * @param address the one that the server has bound
 * @param metrics the sources that are there at the moment
 */
public record Backend(
    AgentConfig config,
    InetSocketAddress address,
    Store store,
    Scheduler scheduler,
    CatalogSource catalogs,
    LocalNode node,
    Iterable<MetricSource> metrics) {
  AgentConfig.Http http() {
    return config.http().orElseThrow();
  }

  boolean hasTls() {
    return http().tls().isPresent();
  }

  Optional<NodeRecord> record() {
    return store.state().get(Table.NODES, node.id()).map(Stored::value);
  }

  /** Where others reach this agent. */
  String host() {
    return record()
        .filter(_ -> address.getAddress().isAnyLocalAddress())
        .map(NodeRecord::address)
        .orElse(address.getAddress().getHostAddress());
  }

  String authority() {
    return HostPort.normalizeHost(host()) + ":" + address.getPort();
  }
}
