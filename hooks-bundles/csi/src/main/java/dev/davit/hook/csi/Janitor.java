package dev.davit.hook.csi;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Releases the claims that no allocation will release. It runs on nodes that have had a plugin. */
record Janitor(
    PluginContext context,
    Settings settings,
    Catalog catalog,
    Controllers controllers,
    Attachments attachments,
    Releaser releaser,
    Workers workers) {
  private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);

  /** Losing a journal's record is rare, and finding that out means reading every volume. */
  private static final int ROUNDS_PER_SEARCH = 12;

  void begin() {
    workers.once(
        "csi-janitor",
        () -> {
          for (long round = 0; true; round++) {
            try {
              releaseForgotten(round % ROUNDS_PER_SEARCH == 0);
              watchOverOthers();
            } catch (IOException | PluginException e) {
              LOG.debug("Claims will be looked at again: {}", e.getMessage());
            }
            Thread.sleep(settings.probeInterval());
          }
        });
  }

  /** Those of this node whose allocation it no longer knows. */
  private void releaseForgotten(boolean search) throws IOException, PluginException {
    for (CsiVolume volume : search ? catalog.volumes() : List.<CsiVolume>of()) {
      for (Claim claim : volume.claimsOn(context.node().id())) {
        if (isForgotten(claim) && !claim.isFenced()) {
          attachments.add(Attachment.of(volume, claim).at(Attachment.Step.PUBLISH));
        }
      }
    }
    for (Attachment attachment : attachments.all()) {
      if (isForgotten(attachment.claim())) {
        releaser.release(attachment);
      }
    }
  }

  private boolean isForgotten(Claim claim) throws PluginException {
    return !context.knowsAllocation(claim.allocation()) && catalog.hasEnded(claim.allocation());
  }

  /** A plugin's volumes are watched by the node of its first healthy controller, or instance. */
  private void watchOverOthers() throws InterruptedException, PluginException {
    Set<String> plugins = new TreeSet<>();
    for (Instance instance : catalog.recordedInstances()) {
      if (instance.node().equals(context.node().id())) {
        plugins.add(instance.plugin());
      } else if (catalog.cluster().node(instance.node()).isEmpty()) {
        catalog.delete(instance);
      }
    }
    Set<String> mine = new HashSet<>();
    for (String plugin : plugins) {
      catalog.instances(plugin).stream()
          .filter(Instance::isHealthy)
          .min(Comparator.comparing(instance -> !instance.isController()))
          .filter(first -> first.node().equals(context.node().id()))
          .ifPresent(_ -> mine.add(plugin));
    }
    for (CsiVolume volume : mine.isEmpty() ? List.<CsiVolume>of() : catalog.volumes()) {
      if (mine.contains(volume.plugin())) {
        for (String node : volume.claims().stream().map(Claim::node).distinct().toList()) {
          watchOver(volume, node);
        }
      }
    }
  }

  private void watchOver(CsiVolume volume, String node)
      throws InterruptedException, PluginException {
    List<Claim> claims = volume.claimsOn(node);
    if (volume.needsController()) {
      if (claims.stream().anyMatch(Claim::isFenced) || isAbandoned(volume, node)) {
        workers.once("csi-fence-" + node + "-" + volume.id().key(), () -> fence(volume.id(), node));
      }
    } else if (isAbandoned(volume, node) && !claims.stream().allMatch(Claim::isSoleWriter)) {
      // Nothing can stop the node from writing, so a sole writer's claim is left to an operator.
      catalog.dropClaims(volume.id(), held -> claims.contains(held) && !held.isSoleWriter());
    }
  }

  private boolean isAbandoned(CsiVolume volume, String node) throws PluginException {
    boolean abandoned = catalog.isSilent(node);
    for (Claim claim : volume.claimsOn(node)) {
      abandoned = abandoned && catalog.hasEnded(claim.allocation());
    }
    return abandoned;
  }

  /**
   * Has the controller take a volume from a silent node, and only then drops that node's claims.
   */
  private void fence(VolumeId id, String node) throws InterruptedException {
    String told = "";
    for (int failures = 0; true; failures++) {
      try {
        Optional<CsiVolume> volume = catalog.update(id, found -> marked(found, node));
        List<Claim> fenced =
            volume.stream()
                .flatMap(one -> one.claimsOn(node).stream())
                .filter(Claim::isFenced)
                .toList();
        if (fenced.isEmpty()) {
          return;
        }
        Calls controller = controllers.about(volume.orElseThrow());
        if (!controller.instance().node().equals(context.node().id())) {
          return; // That node's janitor carries on.
        }
        controller.controllerUnpublish(fenced.getFirst().csiNode());
        catalog.dropClaims(id, fenced::contains);
        LOG.info("The CSI {} was taken from node {}, which went silent", id, node);
        return;
      } catch (CallFailure | PluginException failure) {
        if (!told.equals(failure.getMessage())) {
          told = String.valueOf(failure.getMessage());
          LOG.warn("Cannot take the CSI {} from node {} yet: {}", id, node, told);
        }
        Thread.sleep(settings.pauseAfter(failures));
      }
    }
  }

  private Optional<CsiVolume> marked(Optional<CsiVolume> found, String node)
      throws PluginException {
    return found.isPresent() && isAbandoned(found.get(), node)
        ? found.map(
            volume ->
                volume.withClaims(
                    volume.claims().stream()
                        .map(held -> held.node().equals(node) ? held.fenced() : held)))
        : found;
  }
}
