package dev.davit.store.etcd;

import dev.davit.config.AgentConfig;
import dev.davit.config.EtcdConfig;
import dev.davit.config.Halt;
import dev.davit.lifecycle.LocalNode;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.kv.KeyValueStore;
import dev.davit.store.kv.Lease;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The database of an agent in a cluster: it is admitted, takes a lease, and only then reads. */
@Component(
    service = {KeyValueStore.class, ClusterStore.class},
    immediate = true)
public final class ClusterStore implements KeyValueStore, AutoCloseable {
  private final EtcdConfig config;
  private final Etcd etcd;
  private final EtcdStore store;
  private final Admission admission;
  private final Heartbeat heartbeat;

  @Activate
  public ClusterStore(
      @Reference AgentConfig agent, @Reference LocalNode node, @Reference Halt halt) {
    this(
        agent.etcd().orElseThrow(),
        agent.dataDir(),
        node.id(),
        agent.http().map(AgentConfig.Http::port).orElse(0),
        halt);
  }

  public ClusterStore(EtcdConfig config, Path dataDir, String nodeId, int httpPort, Halt halt) {
    Layout layout = new Layout(config.prefix());
    this.config = config;
    etcd = new Etcd(config);
    store = new EtcdStore(etcd, layout, halt);
    admission = new Admission(etcd, layout, dataDir, nodeId);
    heartbeat = new Heartbeat(etcd, store, config.heartbeatTtl(), nodeId, httpPort);
  }

  @Override
  public OptionalLong commit(
      Map<String, Long> guards, Map<String, byte[]> puts, Set<String> deletes) {
    requireAdmitted();
    return store.commit(guards, puts, deletes);
  }

  @Override
  public Subscription watch(Consumer<Update> listener) {
    return store.watch(listener, this::join);
  }

  private synchronized void join() {
    if (!heartbeat.hasStarted()) {
      admission.enter();
      heartbeat.start();
    }
  }

  @Override
  public long latest() {
    long latest = store.latest();
    requireAdmitted();
    return latest;
  }

  private void requireAdmitted() {
    if (!heartbeat.hasStarted()) {
      throw new StoreException("this agent has yet to join its cluster", null);
    }
  }

  @Override
  public Optional<Lease> lease() {
    return Optional.of(heartbeat);
  }

  Heartbeat heartbeat() {
    return heartbeat;
  }

  EtcdConfig config() {
    return config;
  }

  Etcd etcd() {
    return etcd;
  }

  @Deactivate
  @Override
  public void close() {
    heartbeat.close();
    store.close();
  }
}
