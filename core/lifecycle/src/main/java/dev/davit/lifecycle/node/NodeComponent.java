package dev.davit.lifecycle.node;

import dev.davit.api.data.Data;
import dev.davit.config.AgentConfig;
import dev.davit.config.Booted;
import dev.davit.config.EtcdConfig;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.PeerLink;
import dev.davit.lifecycle.Plugins;
import dev.davit.lifecycle.journal.Journal;
import dev.davit.lifecycle.plugins.PluginRegistry;
import dev.davit.lifecycle.plugins.Roster;
import dev.davit.lifecycle.runner.AllocationRunner;
import dev.davit.monitor.MetricSource;
import dev.davit.store.KeyFile;
import dev.davit.store.LocalDatabases;
import dev.davit.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Puts the node together. It needs no store to look after the tasks that it has. */
@Component(
    immediate = true,
    service = {})
public final class NodeComponent {
  /** The option for how long a plugin's call may take, in seconds, unless its job is to wait. */
  private static final String DEADLINE_OPTION = "plugin.call_timeout";

  private final Journal journal;
  private final Runners runners;
  private final PluginRegistry registry;
  private final List<ServiceRegistration<?>> services;
  private final StarvationWatch starvation;
  private final Optional<EtcdConfig> etcd;
  private @Nullable StoreLink link;
  private @Nullable CutoffWatch cutoff;

  @Activate
  public NodeComponent(
      BundleContext context, @Reference AgentConfig config, @Reference LocalDatabases databases)
      throws IOException {
    etcd = config.etcd();
    Roster roster = new Roster();
    Map<String, Data> settings = new HashMap<>();
    config.plugins().forEach((name, written) -> settings.put(name, Data.of(written)));
    Duration deadline = deadline(config);
    journal =
        Journal.on(
            databases.open("journal.db"), new KeyFile(config.dataDir().resolve("journal.key")));
    try {
      runners = new Runners(config, InstantSource.system(), roster, journal);
      runners.recover();
    } catch (IOException | RuntimeException failure) {
      journal.close();
      throw failure;
    }
    registry = new PluginRegistry(context, runners, roster, deadline, settings);
    registry.open();
    starvation = new StarvationWatch();
    services =
        List.of(
            context.registerService(MetricSource.class, runners, null),
            context.registerService(LocalNode.class, runners, null),
            context.registerService(Plugins.class, registry, null));
  }

  private static Duration deadline(AgentConfig config) {
    String seconds = config.client().options().getOrDefault(DEADLINE_OPTION, "30");
    if (!seconds.matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException(
          "the option " + DEADLINE_OPTION + " should be a number of seconds, not " + seconds);
    }
    return Duration.ofSeconds(Long.parseLong(seconds));
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindBooted(Booted booted) {
    registry.settle();
  }

  void unbindBooted(Booted booted) {
    // Having booted is not undone.
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  synchronized void bindStore(Store store) {
    unbindStore(store);
    link = new StoreLink(store, runners);
    link.open();
    cutoff =
        etcd.map(it -> new CutoffWatch(runners, store.membership(), it.heartbeatTtl()))
            .orElse(null);
  }

  synchronized void unbindStore(Store store) {
    Optional.ofNullable(cutoff).ifPresent(CutoffWatch::close);
    if (link != null) {
      link.close();
      link = null;
    }
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindPeerLink(PeerLink peers) {
    runners.setPeerLink(peers);
  }

  void unbindPeerLink(PeerLink peers) {
    runners.setPeerLink(null);
  }

  @Deactivate
  synchronized void deactivate() {
    services.forEach(ServiceRegistration::unregister);
    Optional.ofNullable(cutoff).ifPresent(CutoffWatch::close);
    Optional.ofNullable(link).ifPresent(StoreLink::close);
    runners.sweeper().close();
    registry.close();
    runners.all().forEach(AllocationRunner::close);
    starvation.close();
    journal.close();
  }
}
