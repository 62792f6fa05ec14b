package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;

/** How far this node has come with one claim. A step is recorded before it is taken. */
final class Attachment extends View {
  /** In the order of attaching. A release undoes the latest, and then those before it. */
  enum Step {
    CLAIM,
    CONTROLLER_PUBLISH,
    STAGE,
    PUBLISH
  }

  Attachment(Data data) {
    super(data);
  }

  static Attachment of(CsiVolume volume, Claim claim) {
    return new Attachment(
        Data.builder()
            .put("namespace", volume.id().namespace())
            .put("id", volume.id().id())
            .put("plugin", volume.plugin())
            .put("external_id", volume.externalId())
            .put("claim", claim.data())
            .put("step", Step.CLAIM.name())
            .build());
  }

  static String keyOf(Claim claim) {
    return claim.allocation() + "-" + Folders.nameFor(claim.name());
  }

  String key() {
    return keyOf(claim());
  }

  /** The same for all the attachments that share a staging and a controller's publication. */
  String volumeKey() {
    return Folders.nameFor(volume().id().key(), plugin(), volume().externalId());
  }

  /** Only its names, which is all that a node needs to unmount it without the store. */
  CsiVolume volume() {
    return new CsiVolume(data());
  }

  boolean isOf(CsiVolume volume) {
    return volume.plugin().equals(plugin()) && volume.externalId().equals(volume().externalId());
  }

  String plugin() {
    return data().text("plugin");
  }

  Claim claim() {
    return new Claim(data().block("claim"));
  }

  Step step() {
    return Step.valueOf(data().text("step"));
  }

  boolean hasReached(Step step) {
    return step().compareTo(step) >= 0;
  }

  Attachment at(Step step) {
    return new Attachment(data().with("step", step.name()));
  }

  boolean isBeingReleased() {
    return data().flag("releasing");
  }

  Attachment releasing() {
    return new Attachment(data().with("releasing", true));
  }
}
