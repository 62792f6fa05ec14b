package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.csi.NodeServiceCapability;
import dev.davit.hook.csi.Attachment.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a claim through its steps and back. Each step is harmless to repeat, so a try begins at the
 * first. Only one try at a time runs for a volume on a node.
 */
final class Attacher {
  private static final Logger LOG = LoggerFactory.getLogger(Attacher.class);

  private final Settings settings;
  private final Folders folders;
  private final Catalog catalog;
  private final Endpoints endpoints;
  private final Controllers controllers;
  private final Attachments attachments;
  private final Workers workers;
  private final Turns turns = new Turns();

  private interface Action {
    void take() throws CallFailure, IOException, InterruptedException;
  }

  Attacher(
      Settings settings,
      Folders folders,
      Catalog catalog,
      Endpoints endpoints,
      Controllers controllers,
      Attachments attachments,
      Workers workers) {
    this.settings = settings;
    this.folders = folders;
    this.catalog = catalog;
    this.endpoints = endpoints;
    this.controllers = controllers;
    this.attachments = attachments;
    this.workers = workers;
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
          for (Attachment other : attachments.sharing(attachment, Step.CONTROLLER_PUBLISH)) {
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
        stages(local) ? local.endpoint().seen(folders.staging(attachment), folders) : "";
    if (stages(local)) {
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
        stepBack(before, step);
      }
      boolean isElsewhere = step == Step.CONTROLLER_PUBLISH && failure.is("FAILED_PRECONDITION");
      boolean isOtherwiseInUse = failure.is("ALREADY_EXISTS") && attachments.isShared(before, step);
      throw failure.mayPass() || isElsewhere || isOtherwiseInUse
          ? PluginException.recoverable(failure.getMessage())
          : PluginException.fatal(failure.getMessage());
    }
  }

  private void stepBack(Attachment attachment, Step undone) throws IOException {
    if (undone == Step.PUBLISH) {
      Folders.clear(folders.target(attachment));
    } else if (undone == Step.STAGE && !attachments.isShared(attachment, undone)) {
      Folders.clear(folders.staging(attachment));
    }
    Step earlier =
        switch (undone) {
          case PUBLISH -> Step.STAGE;
          case STAGE -> Step.CONTROLLER_PUBLISH;
          case CONTROLLER_PUBLISH, CLAIM -> Step.CLAIM;
        };
    attachments.change(attachment.key(), known -> known.at(earlier));
  }

  private static boolean stages(Endpoints.Local local) {
    return local.instance().can(NodeServiceCapability.RPC.Type.STAGE_UNSTAGE_VOLUME);
  }

  /** Undoes an attachment in the background, for as long as that takes. */
  void release(Attachment attachment) throws IOException {
    attachments.change(attachment.key(), Attachment::releasing);
    keepReleasing(attachment);
  }

  void resumeReleases() {
    attachments.all().stream().filter(Attachment::isBeingReleased).forEach(this::keepReleasing);
  }

  private void keepReleasing(Attachment attachment) {
    VolumeId id = attachment.volume().id();
    workers.once(
        "csi-release-" + attachment.key(),
        () -> {
          Retry retry = new Retry(settings, catalog, id);
          while (true) {
            try (var _ = turns.take(id.key())) {
              Optional<Attachment> current = attachments.get(attachment.key());
              if (current.isPresent()) {
                detach(current.get());
              }
              return;
            } catch (CallFailure | IOException | PluginException failure) {
              String trouble = "cannot release " + id + " yet: " + failure.getMessage();
              if (!Thread.currentThread().isInterrupted()
                  && attachments.report(attachment.key(), trouble)) {
                LOG.warn("Allocation {} {}", attachment.claim().allocation(), trouble);
              }
            }
            retry.pause();
          }
        });
  }

  private void detach(Attachment attachment)
      throws CallFailure, IOException, InterruptedException, PluginException {
    if (attachment.hasReached(Step.STAGE)) {
      unmount(attachment, endpoints.nodeService(attachment.plugin()));
    }
    VolumeId id = attachment.volume().id();
    Optional<CsiVolume> volume = catalog.volume(id).filter(attachment::isOf);
    if (attachment.hasReached(Step.CONTROLLER_PUBLISH)
        && volume.filter(CsiVolume::needsController).isPresent()
        && !attachments.isShared(attachment, Step.CONTROLLER_PUBLISH)) {
      unpublish(controllers.about(volume.get()), attachment.claim());
    }
    stepBack(attachment, Step.CONTROLLER_PUBLISH);
    // A fenced claim keeps this node from claiming again until the call that fences it has ended.
    catalog.dropClaims(id, held -> held.is(attachment.claim()) && !held.isFenced());
    endpoints.tidy(attachment.plugin(), "");
    attachments.remove(attachment.key());
  }

  private void unmount(Attachment attachment, Endpoints.Local local)
      throws CallFailure, IOException, InterruptedException {
    Calls node =
        new Calls(
            endpoints.line(local.endpoint().key()), local.instance(), withSecrets(attachment));
    if (attachment.hasReached(Step.PUBLISH)) {
      node.unpublish(local.endpoint().seen(folders.target(attachment), folders));
      stepBack(attachment, Step.PUBLISH);
    }
    if (stages(local) && !attachments.isShared(attachment, Step.STAGE)) {
      node.unstage(local.endpoint().seen(folders.staging(attachment), folders));
    }
    stepBack(attachment, Step.STAGE);
  }

  /**
   * Unmounting sends no secrets, but a plugin's error might quote those that it was sent before.
   */
  private CsiVolume withSecrets(Attachment attachment) {
    try {
      return catalog
          .volume(attachment.volume().id())
          .filter(attachment::isOf)
          .orElse(attachment.volume());
    } catch (PluginException _) {
      return attachment.volume();
    }
  }

  private static void unpublish(Calls controller, Claim claim)
      throws CallFailure, InterruptedException {
    try {
      if (controller.instance().publishes()) {
        controller.controllerUnpublish(claim.csiNode());
      }
    } catch (CallFailure failure) {
      // The volume is known to be unmounted, so this need not keep it from others.
      if (!failure.is("NOT_FOUND")) {
        throw failure;
      }
    }
  }
}
