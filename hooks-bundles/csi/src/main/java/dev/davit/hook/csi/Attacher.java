package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.hook.csi.Attachment.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes a claim through its steps. Each is harmless to repeat, so a try begins at the first.
 *
 * @param turns shared with the releaser: only one try at a time runs for a volume on a node
 */
record Attacher(
    Folders folders,
    Catalog catalog,
    Endpoints endpoints,
    Controllers controllers,
    Attachments attachments,
    Releaser releaser,
    Turns turns) {
  private interface Action {
    void take() throws CallFailure, IOException, InterruptedException;
  }

  /**
   * Tries once, and gives the path at which the volume is published.
   *
   * @param mountOptions the job's, which override the volume's
   * @throws PluginException a recoverable one if a later try may succeed
   */
  Path attach(VolumeId id, Claim wanted, Data mountOptions)
      throws IOException, InterruptedException, PluginException {
    try (var _ = turns.take(id.key())) {
      CsiVolume known = require(id, catalog.volume(id));
      Endpoints.Local local = endpoints.nodeService(known.plugin());
      if (!known.isReachableFrom(local.instance().topology())) {
        throw PluginException.fatal("this node is outside the topology of " + id);
      }
      Attachment attachment =
          attachments.add(Attachment.of(known, wanted.on(local.instance().csiNode())));
      CsiVolume volume = claim(attachment);
      Data.Builder options = volume.mountOptions().toBuilder();
      mountOptions.keys().stream()
          .filter(key -> !List.of("", List.of()).contains(mountOptions.get(key)))
          .forEach(key -> options.put(key, mountOptions.get(key)));
      mount(attachment, volume.with("mount_options", options.build()), local);
      confirm(attachment);
      return folders.target(attachment);
    }
  }

  private static CsiVolume require(VolumeId id, Optional<CsiVolume> found) throws PluginException {
    return found.orElseThrow(
        () -> PluginException.fatal("there is no CSI " + id + " in namespace " + id.namespace()));
  }

  private CsiVolume claim(Attachment attachment) throws InterruptedException, PluginException {
    VolumeId id = attachment.volume().id();
    Claim claim = attachment.claim();
    Catalog.Change claiming =
        found -> {
          CsiVolume volume = require(id, found);
          Optional<String> refusal = volume.refusal(claim);
          if (refusal.isPresent() || !attachment.isOf(volume) || attachment.isBeingReleased()) {
            throw PluginException.fatal(refusal.orElse(id + " has been replaced or given up"));
          }
          for (Claim held : volume.claims()) {
            if (held.excludes(claim)) {
              throw PluginException.recoverable(catalog.describe(volume, held));
            }
          }
          // A claim that was taken from this node while it was silent may still have its mount.
          for (Attachment other : attachments.sharing(attachment, Step.STAGE)) {
            if (other.claim().excludes(claim)) {
              throw PluginException.recoverable(catalog.describe(volume, other.claim()));
            }
          }
          boolean isNew = volume.claims().stream().noneMatch(claim::is);
          return Optional.of(
              volume
                  .withClaims(
                      Stream.concat(volume.claims().stream(), Stream.of(claim).filter(_ -> isNew)))
                  .with("needs_controller", catalog.needsController(volume)));
        };
    return require(id, catalog.update(id, claiming));
  }

  /** The cluster may have given this node up, and the volume to another, while it was mounting. */
  private void confirm(Attachment attachment) throws InterruptedException, PluginException {
    VolumeId id = attachment.volume().id();
    catalog.update(
        id,
        found -> {
          if (require(id, found).claims().stream()
              .noneMatch(held -> held.is(attachment.claim()) && !held.isFenced())) {
            throw PluginException.recoverable("the claim on " + id + " was taken back");
          }
          return found;
        });
  }

  private void mount(Attachment attachment, CsiVolume volume, Endpoints.Local local)
      throws IOException, InterruptedException, PluginException {
    Claim claim = attachment.claim();
    Map<String, String> published = new HashMap<>();
    Optional<Calls> controller =
        volume.needsController() ? Optional.of(controllers.about(volume)) : Optional.empty();
    if (!attachment.hasReached(Step.CONTROLLER_PUBLISH)
        && !attachments.admit(attachment, local.instance())) {
      throw PluginException.recoverable(
          "this node has no room for %s: the CSI plugin \"%s\" allows it %d"
              .formatted(volume.id(), volume.plugin(), local.instance().maxVolumes()));
    }
    if (controller.isPresent() && controller.get().instance().publishes()) {
      take(
          attachment,
          Step.CONTROLLER_PUBLISH,
          () -> published.putAll(controller.get().controllerPublish(claim)));
    }
    Calls node = new Calls(endpoints.line(local.endpoint().key()), local.instance(), volume);
    String staging =
        local.instance().stages()
            ? local.endpoint().seen(folders.staging(attachment), folders)
            : "";
    if (local.instance().stages()) {
      take(
          attachment,
          Step.STAGE,
          () -> {
            Files.createDirectories(folders.staging(attachment));
            node.stage(claim, published, staging);
          });
    }
    Path target = folders.target(attachment);
    take(
        attachment,
        Step.PUBLISH,
        () -> {
          Files.createDirectories(target.getParent());
          node.publish(claim, published, staging, local.endpoint().seen(target, folders));
        });
  }

  /**
   * Takes a step. One that is refused at its first try is not undone, as that would be refused too.
   *
   * @param before as it was when this try began
   */
  private void take(Attachment before, Step step, Action action)
      throws IOException, InterruptedException, PluginException {
    attachments.change(before.key(), known -> known.hasReached(step) ? known : known.at(step));
    try {
      action.take();
    } catch (CallFailure failure) {
      if (failure.isRefusal() && !before.hasReached(step)) {
        releaser.stepBack(before, step);
      }
      boolean isElsewhere = step == Step.CONTROLLER_PUBLISH && failure.is("FAILED_PRECONDITION");
      boolean isOtherwiseInUse = failure.is("ALREADY_EXISTS") && attachments.isShared(before, step);
      throw failure.mayPass() || isElsewhere || isOtherwiseInUse
          ? PluginException.recoverable(failure.getMessage())
          : PluginException.fatal(failure.getMessage());
    }
  }
}
