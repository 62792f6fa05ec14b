package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.cluster.Placement;
import dev.davit.api.job.Volume;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which nodes can give an allocation its volumes. The claim itself checks all this again. */
final class Fitness {
  private final Catalog catalog;
  private final Placement placement;
  private final Map<String, String> refusals = new HashMap<>();

  /** By plugin and node, the volumes that are there or would be. */
  private final Map<List<String>, Set<VolumeId>> attached = new HashMap<>();

  Fitness(Catalog catalog, Placement placement) {
    this.catalog = catalog;
    this.placement = placement;
  }

  Map<String, String> refusals() throws PluginException {
    for (Volume asked : Csi.volumesOf(placement.group())) {
      VolumeId id = idOf(asked, placement);
      Optional<CsiVolume> volume = catalog.volume(id);
      List<Instance> instances =
          volume.isEmpty() ? List.of() : catalog.instances(volume.get().plugin());
      Optional<String> everywhere =
          volume.isEmpty()
              ? Optional.of(
                  "there is no CSI %s in namespace %s; create or register it"
                      .formatted(id, id.namespace()))
              : onAnyNode(volume.get(), asked, instances);
      for (NodeSummary node : placement.nodes()) {
        (everywhere.isPresent() ? everywhere : onNode(volume.orElseThrow(), node, instances))
            .ifPresent(why -> refusals.putIfAbsent(node.id(), why));
      }
    }
    return refusals;
  }

  private Optional<String> onAnyNode(CsiVolume volume, Volume asked, List<Instance> instances)
      throws PluginException {
    Claim wanted = Claim.of("", placement.job().id(), placement.group().name(), asked, "");
    Optional<String> refusal = volume.refusal(wanted);
    if (refusal.isPresent()) {
      return refusal;
    }
    for (Claim held : volume.claims()) {
      // The allocation that an update replaces lets go only once its successor has a place.
      if (held.excludes(wanted) && (!held.isOfSameGroup(wanted) || catalog.isSilent(held.node()))) {
        return Optional.of(catalog.describe(volume, held));
      }
    }
    return volume.needsController()
            && instances.stream().noneMatch(one -> one.isController() && one.isHealthy())
        ? Optional.of(Controllers.noneFor(volume.plugin()))
        : Optional.empty();
  }

  private Optional<String> onNode(CsiVolume volume, NodeSummary node, List<Instance> instances)
      throws PluginException {
    Optional<Instance> found =
        instances.stream()
            .filter(one -> one.node().equals(node.id()) && one.isNode() && one.isHealthy())
            .findFirst();
    if (found.isEmpty()) {
      return Optional.of(
          "%s needs the CSI plugin \"%s\", which is missing or unhealthy on node %s"
              .formatted(volume.id(), volume.plugin(), node.name()));
    }
    if (!volume.isReachableFrom(found.get().topology())) {
      return Optional.of(
          "node %s is outside the topology of %s".formatted(node.name(), volume.id()));
    }
    if (found.get().maxVolumes() > 0) {
      Set<VolumeId> there = attachedTo(volume.plugin(), node.id());
      if (there.add(volume.id()) && !found.get().hasRoomBeside(there.size() - 1)) {
        return Optional.of(
            "node %s has no room for %s: the CSI plugin \"%s\" allows it %d"
                .formatted(node.name(), volume.id(), volume.plugin(), found.get().maxVolumes()));
      }
    }
    return Optional.empty();
  }

  /** The volumes that are claimed on a node, or that allocations placed there have yet to claim. */
  private Set<VolumeId> attachedTo(String plugin, String node) throws PluginException {
    if (attached.isEmpty()) {
      for (CsiVolume volume : catalog.volumes()) {
        volume.claims().forEach(claim -> on(volume.plugin(), claim.node()).add(volume.id()));
      }
    }
    for (Placement pending : placement.pendingOn(node)) {
      for (Volume asked : Csi.volumesOf(pending.group())) {
        catalog
            .volume(idOf(asked, pending))
            .ifPresent(volume -> on(volume.plugin(), node).add(volume.id()));
      }
    }
    return on(plugin, node);
  }

  private Set<VolumeId> on(String plugin, String node) {
    return attached.computeIfAbsent(List.of(plugin, node), _ -> new HashSet<>());
  }

  private static VolumeId idOf(Volume asked, Placement placement) {
    return new VolumeId(placement.job().namespace(), asked.source(placement.index()));
  }
}
