package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Entry;
import dev.davit.api.records.Records;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The volumes and the plugins' instances, in the cluster's store. */
record Catalog(Records records, Cluster cluster) {
  private static final String VOLUMES = "volume/";
  private static final String INSTANCES = "instance/";
  private static final Duration CATCH_UP = Duration.ofMillis(200);

  /** From a volume's record, if there is one, to the next. It may be asked several times. */
  interface Change {
    Optional<CsiVolume> apply(Optional<CsiVolume> found) throws PluginException;
  }

  Optional<Entry> entry(VolumeId id) throws PluginException {
    return records.get(VOLUMES + id.key());
  }

  List<Entry> entries() throws PluginException {
    return records.withPrefix(VOLUMES);
  }

  Optional<CsiVolume> volume(VolumeId id) throws PluginException {
    return entry(id).map(entry -> new CsiVolume(entry.value()));
  }

  List<CsiVolume> volumes() throws PluginException {
    return entries().stream().map(entry -> new CsiVolume(entry.value())).toList();
  }

  /** Writes even what has not changed, which shows that it was not read from a stale copy. */
  Optional<CsiVolume> update(VolumeId id, Change change)
      throws PluginException, InterruptedException {
    String key = VOLUMES + id.key();
    while (true) {
      long revision = records.revision();
      Optional<Entry> found = entry(id);
      Optional<CsiVolume> next = change.apply(found.map(entry -> new CsiVolume(entry.value())));
      Changes guarded = Changes.NONE.expect(key, found.map(Entry::modifyIndex).orElse(0L));
      if (records.commit(
          next.map(volume -> guarded.put(key, volume.data()))
              .orElseGet(() -> guarded.delete(key)))) {
        return next;
      }
      records.awaitBeyond(revision, CATCH_UP);
    }
  }

  void dropClaims(VolumeId id, Predicate<Claim> released)
      throws PluginException, InterruptedException {
    update(id, found -> found.map(volume -> volume.without(released)));
  }

  /** As their nodes wrote them. */
  List<Instance> recordedInstances() throws PluginException {
    return records.withPrefix(INSTANCES).stream()
        .map(entry -> new Instance(entry.value()))
        .toList();
  }

  /** Those of a silent node count as unhealthy. */
  List<Instance> instances(String plugin) throws PluginException {
    List<Instance> instances = new ArrayList<>();
    for (Entry entry : records.withPrefix(INSTANCES + plugin + "/")) {
      Instance instance = new Instance(entry.value());
      if (instance.plugin().equals(plugin)) {
        instances.add(isSilent(instance.node()) ? instance.troubled("its node is down") : instance);
      }
    }
    return instances;
  }

  void put(Instance instance) throws PluginException {
    if (records
        .get(keyOf(instance))
        .filter(entry -> entry.value().equals(instance.data()))
        .isEmpty()) {
      records.commit(Changes.NONE.put(keyOf(instance), instance.data()));
    }
  }

  void delete(Instance instance) throws PluginException {
    records.commit(Changes.NONE.delete(keyOf(instance)));
  }

  private static String keyOf(Instance instance) {
    return INSTANCES + instance.plugin() + "/" + instance.node() + "/" + instance.key();
  }

  boolean needsController(CsiVolume volume) throws PluginException {
    return volume.needsController()
        || instances(volume.plugin()).stream().anyMatch(Instance::publishes);
  }

  boolean isSilent(String node) throws PluginException {
    return cluster.node(node).map(NodeSummary::isDown).orElse(true);
  }

  boolean hasEnded(String allocation) throws PluginException {
    return cluster.allocation(allocation).map(AllocationSummary::hasEnded).orElse(true);
  }

  String nameOf(String node) throws PluginException {
    return cluster.node(node).map(NodeSummary::name).orElse(node);
  }

  /** Says who holds a volume, and what will release it. */
  String describe(CsiVolume volume, Claim claim) throws PluginException {
    String held =
        "%s is claimed by allocation %.8s on node %s"
            .formatted(volume.id(), claim.allocation(), nameOf(claim.node()));
    if (!isSilent(claim.node())) {
      return held;
    }
    String why =
        volume.needsController() && hasEnded(claim.allocation())
            ? "the controller has yet to unpublish it"
            : "nothing shows that it has stopped using it";
    String namespace = volume.id().namespace();
    return "%s, which is down, and %s. Once you are sure that the node no longer writes, you can force a detach: davit volume detach -force%s '%s' %.8s"
        .formatted(
            held,
            why,
            namespace.equals("default") ? "" : " -namespace " + namespace,
            volume.id().id(),
            claim.node());
  }
}
