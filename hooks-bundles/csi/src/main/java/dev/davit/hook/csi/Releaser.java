package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.hook.csi.Attachment.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Undoes attachments in the background, latest step first, for as long as that takes. */
record Releaser(
    Settings settings,
    Folders folders,
    Catalog catalog,
    Endpoints endpoints,
    Controllers controllers,
    Attachments attachments,
    Workers workers,
    Turns turns) {
  private static final Logger LOG = LoggerFactory.getLogger(Releaser.class);

  /** How often a plugin may fail to unmount what is not mounted. Some always do. */
  private static final int NEEDLESS_FAILURES = 8;

  void release(Attachment attachment) throws IOException {
    attachments.change(attachment.key(), Attachment::releasing);
    keepReleasing(attachment);
  }

  void resume() {
    attachments.all().stream().filter(Attachment::isBeingReleased).forEach(this::keepReleasing);
  }

  private void keepReleasing(Attachment attachment) {
    VolumeId id = attachment.volume().id();
    workers.once(
        "csi-release-" + attachment.key(),
        () -> {
          Retry retry = new Retry(settings, catalog, id);
          Map<Step, Integer> failures = new EnumMap<>(Step.class);
          while (true) {
            try (var _ = turns.take(id.key())) {
              Optional<Attachment> current = attachments.get(attachment.key());
              if (current.isPresent()) {
                detach(current.get(), failures);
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

  private void detach(Attachment attachment, Map<Step, Integer> failures)
      throws CallFailure, IOException, InterruptedException, PluginException {
    if (attachment.hasReached(Step.PUBLISH)) {
      unmount(attachment, Step.PUBLISH, failures);
    }
    if (attachment.hasReached(Step.STAGE)) {
      unmount(attachment, Step.STAGE, failures);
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

  private void unmount(Attachment attachment, Step step, Map<Step, Integer> failures)
      throws CallFailure, IOException, InterruptedException, PluginException {
    Endpoints.Local local = endpoints.nodeService(attachment.plugin());
    Calls node =
        new Calls(
            endpoints.line(local.endpoint().key()), local.instance(), withSecrets(attachment));
    Path path = step == Step.PUBLISH ? folders.target(attachment) : folders.staging(attachment);
    try {
      if (step == Step.PUBLISH) {
        node.unpublish(local.endpoint().seen(path, folders));
      } else if (local.instance().stages() && !attachments.isShared(attachment, step)) {
        node.unstage(local.endpoint().seen(path, folders));
      }
    } catch (CallFailure failure) {
      if (failure.mayPass()
          || MountTable.holdsMounts(Objects.requireNonNull(path.getParent()))
          || failures.merge(step, 1, Integer::sum) < NEEDLESS_FAILURES) {
        throw failure;
      }
      LOG.warn("Nothing is mounted at {}, so the release goes on: {}", path, failure.getMessage());
    }
    stepBack(attachment, step);
  }

  /** Records that a step is undone, and removes the folders that were made for it. */
  void stepBack(Attachment attachment, Step undone) throws IOException {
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
