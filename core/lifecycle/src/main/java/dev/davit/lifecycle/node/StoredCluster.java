package dev.davit.lifecycle.node;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.data.Data;
import dev.davit.store.AllocationRecord;
import dev.davit.store.JobKey;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** What plugins see of the store. */
record StoredCluster(Supplier<Optional<Store>> stores) implements Cluster {
  @Override
  public Optional<NodeSummary> node(String id) throws PluginException {
    State state = state();
    return state.get(Table.NODES, id).map(node -> node.value().summary(state.stateOf(id)));
  }

  @Override
  public Optional<AllocationSummary> allocation(String id) throws PluginException {
    State state = state();
    return state.get(Table.ALLOCATIONS, id).map(stored -> summary(state, stored.value()));
  }

  @Override
  public boolean hasNamespace(String name) throws PluginException {
    return state().namespaces().stream().anyMatch(stored -> stored.value().name().equals(name));
  }

  @Override
  public boolean hasJob(String namespace, String id) throws PluginException {
    return state().job(new JobKey(namespace, id)).isPresent();
  }

  @Override
  public long revision() throws PluginException {
    return revisionOf(state());
  }

  @Override
  public long awaitBeyond(long seen, Duration longest)
      throws PluginException, InterruptedException {
    StoreWaits.until(store(), state -> revisionOf(state) > seen, longest);
    return revision();
  }

  private static long revisionOf(State state) {
    return Math.max(state.revision(Table.ALLOCATIONS), state.revision(Table.PLUGIN_RECORDS));
  }

  private Store store() throws PluginException {
    return stores.get().orElseThrow(() -> PluginException.recoverable("the store is away"));
  }

  private static AllocationSummary summary(State state, AllocationRecord allocation) {
    Instant modified =
        state
            .get(Table.STATUSES, allocation.id())
            .map(status -> status.value().modified())
            .orElse(allocation.created());
    return new AllocationSummary(
        Data.builder()
            .put("id", allocation.id())
            .put("name", allocation.name())
            .put("namespace", allocation.job().namespace())
            .put("job", allocation.job().id())
            .put("job_version", allocation.jobVersion())
            .put("group", allocation.group())
            .put("node", allocation.nodeId())
            .put("desired", allocation.desired().name().toLowerCase(Locale.ROOT))
            .put("status", state.phaseOf(allocation).name().toLowerCase(Locale.ROOT))
            .put("created", allocation.created().toEpochMilli())
            .put("modified", modified.toEpochMilli())
            .build());
  }

  private State state() throws PluginException {
    try {
      return store().state();
    } catch (StoreException failure) {
      throw PluginException.recoverable(String.valueOf(failure.getMessage()));
    }
  }
}
