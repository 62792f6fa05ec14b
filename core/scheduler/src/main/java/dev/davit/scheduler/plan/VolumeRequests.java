package dev.davit.scheduler.plan;

import dev.davit.api.HostVolume;
import dev.davit.api.job.Group;
import dev.davit.api.job.Volume;
import dev.davit.store.NodeRecord;
import java.util.List;
import java.util.Optional;

/** Whether a node can give an allocation the volumes of its group. */
final class VolumeRequests {
  private static final String NO_HOST_VOLUME = "missing compatible host volumes";

  private final List<Volume> volumes;

  VolumeRequests(Group group) {
    this.volumes = group.volumes();
  }

  /** If so, a node that refuses one allocation may yet take the next. */
  boolean differByIndex() {
    return volumes.stream().anyMatch(Volume::isPerAlloc);
  }

  Optional<Obstacle> check(NodeRecord node, int index) {
    for (Volume volume : volumes) {
      Optional<Obstacle> obstacle =
          volume.type().equals(Volume.HOST) ? checkHost(volume, node, index) : Optional.empty();
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  private static Optional<Obstacle> checkHost(Volume volume, NodeRecord node, int index) {
    String source = volume.source(index);
    Optional<HostVolume> offered =
        node.plugins().values().stream()
            .flatMap(plugin -> plugin.hostVolumes().stream())
            .filter(candidate -> candidate.name().equals(source))
            .findFirst();
    if (offered.isEmpty()) {
      return Optional.of(
          Obstacle.filtered(
              NO_HOST_VOLUME, "node %s has no host volume \"%s\"".formatted(node.name(), source)));
    }
    if (offered.get().isReadOnly() && !volume.isReadOnly()) {
      return Optional.of(
          Obstacle.filtered(
              NO_HOST_VOLUME,
              "host volume \"%s\" is read-only on node %s, but the job does not set read_only"
                  .formatted(source, node.name())));
    }
    return Optional.empty();
  }
}
