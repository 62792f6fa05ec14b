package dev.davit.hook.csi;

import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.davit.api.data.Data;
import dev.davit.csi.CapacityRange;
import dev.davit.csi.ControllerPublishVolumeRequest;
import dev.davit.csi.ControllerPublishVolumeResponse;
import dev.davit.csi.ControllerServiceCapability;
import dev.davit.csi.ControllerUnpublishVolumeRequest;
import dev.davit.csi.CreateVolumeRequest;
import dev.davit.csi.CreateVolumeResponse;
import dev.davit.csi.DeleteVolumeRequest;
import dev.davit.csi.Empty;
import dev.davit.csi.NodePublishVolumeRequest;
import dev.davit.csi.NodeStageVolumeRequest;
import dev.davit.csi.NodeUnpublishVolumeRequest;
import dev.davit.csi.NodeUnstageVolumeRequest;
import dev.davit.csi.Topology;
import dev.davit.csi.TopologyRequirement;
import dev.davit.csi.ValidateVolumeCapabilitiesRequest;
import dev.davit.csi.ValidateVolumeCapabilitiesResponse;
import dev.davit.csi.VolumeCapability;
import dev.davit.csi.VolumeContentSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The calls about one volume. Their failures name it, and quote none of its secrets. */
record Calls(Line line, Instance instance, CsiVolume volume) {
  /** Gives the volume with what the plugin says of it. */
  CsiVolume create() throws CallFailure, InterruptedException {
    Data asked = volume.data();
    var request =
        CreateVolumeRequest.newBuilder()
            .setName(asked.text("name"))
            .addAllVolumeCapabilities(capabilities())
            .putAllParameters(volume.parameters())
            .putAllSecrets(volume.secrets());
    if (asked.number("capacity_min") > 0 || asked.number("capacity_max") > 0) {
      request.setCapacityRange(
          CapacityRange.newBuilder()
              .setRequiredBytes(asked.number("capacity_min"))
              .setLimitBytes(asked.number("capacity_max")));
    }
    if (!asked.text("snapshot_id").isEmpty()) {
      request.setVolumeContentSource(
          VolumeContentSource.newBuilder()
              .setSnapshot(
                  VolumeContentSource.SnapshotSource.newBuilder()
                      .setSnapshotId(asked.text("snapshot_id"))));
    } else if (!asked.text("clone_id").isEmpty()) {
      request.setVolumeContentSource(
          VolumeContentSource.newBuilder()
              .setVolume(
                  VolumeContentSource.VolumeSource.newBuilder()
                      .setVolumeId(asked.text("clone_id"))));
    }
    if (!asked.blocks("required").isEmpty() || !asked.blocks("preferred").isEmpty()) {
      request.setAccessibilityRequirements(
          TopologyRequirement.newBuilder()
              .addAllRequisite(topologies("required"))
              .addAllPreferred(topologies("preferred")));
    }
    var made =
        call("Controller/CreateVolume", request.build(), CreateVolumeResponse.parser()).getVolume();
    if (made.getVolumeId().isEmpty()) {
      throw failure("CreateVolume", "INTERNAL", "its answer has no volume id");
    }
    Map<String, String> context = new TreeMap<>(volume.context());
    context.putAll(made.getVolumeContextMap());
    return volume
        .with("external_id", made.getVolumeId())
        .with("capacity", made.getCapacityBytes())
        .with("context", context)
        .with(
            "topologies",
            made.getAccessibleTopologyList().stream().map(Topology::getSegmentsMap).toList());
  }

  void delete() throws CallFailure, InterruptedException {
    undo(
        "Controller/DeleteVolume",
        DeleteVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .putAllSecrets(volume.secrets())
            .build());
  }

  /** A plugin that neither confirms nor objects, as many do, is taken to agree. */
  void validate() throws CallFailure, InterruptedException {
    var answer =
        call(
            "Controller/ValidateVolumeCapabilities",
            ValidateVolumeCapabilitiesRequest.newBuilder()
                .setVolumeId(volume.externalId())
                .addAllVolumeCapabilities(capabilities())
                .putAllVolumeContext(volume.context())
                .putAllParameters(volume.parameters())
                .putAllSecrets(volume.secrets())
                .build(),
            ValidateVolumeCapabilitiesResponse.parser());
    if (!answer.hasConfirmed() && !answer.getMessage().isEmpty()) {
      throw failure("ValidateVolumeCapabilities", "INVALID_ARGUMENT", answer.getMessage());
    }
    List<VolumeCapability> confirmed = answer.getConfirmed().getVolumeCapabilitiesList();
    for (Use use : volume.uses()) {
      VolumeCapability asked = capability(use);
      if (!confirmed.isEmpty()
          && confirmed.stream()
              .noneMatch(
                  one ->
                      one.hasBlock() == asked.hasBlock()
                          && one.getAccessMode().equals(asked.getAccessMode()))) {
        throw failure(
            "ValidateVolumeCapabilities", "INVALID_ARGUMENT", "it does not confirm " + use);
      }
    }
  }

  /** Gives the publish context. */
  Map<String, String> controllerPublish(Claim claim) throws CallFailure, InterruptedException {
    return call(
            "Controller/ControllerPublishVolume",
            ControllerPublishVolumeRequest.newBuilder()
                .setVolumeId(volume.externalId())
                .setNodeId(claim.csiNode())
                .setVolumeCapability(capability(claim.use()))
                // Not for any reader, since a writer may follow it onto the node.
                .setReadonly(
                    claim.use().isReaderOnly()
                        && instance.can(ControllerServiceCapability.RPC.Type.PUBLISH_READONLY))
                .putAllSecrets(volume.secrets())
                .putAllVolumeContext(volume.context())
                .build(),
            ControllerPublishVolumeResponse.parser())
        .getPublishContextMap();
  }

  void controllerUnpublish(String csiNode) throws CallFailure, InterruptedException {
    if (csiNode.isEmpty()) { // That would mean every node.
      throw failure("ControllerUnpublishVolume", "INVALID_ARGUMENT", "the node has no id");
    }
    call(
        "Controller/ControllerUnpublishVolume",
        ControllerUnpublishVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .setNodeId(csiNode)
            .putAllSecrets(volume.secrets())
            .build(),
        Empty.parser());
  }

  void stage(Claim claim, Map<String, String> publishContext, String path)
      throws CallFailure, InterruptedException {
    call(
        "Node/NodeStageVolume",
        NodeStageVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .putAllPublishContext(publishContext)
            .setStagingTargetPath(path)
            .setVolumeCapability(capability(claim.use()))
            .putAllSecrets(volume.secrets())
            .putAllVolumeContext(volume.context())
            .build(),
        Empty.parser());
  }

  void unstage(String path) throws CallFailure, InterruptedException {
    undo(
        "Node/NodeUnstageVolume",
        NodeUnstageVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .setStagingTargetPath(path)
            .build());
  }

  void publish(Claim claim, Map<String, String> publishContext, String staging, String target)
      throws CallFailure, InterruptedException {
    call(
        "Node/NodePublishVolume",
        NodePublishVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .putAllPublishContext(publishContext)
            .setStagingTargetPath(staging)
            .setTargetPath(target)
            .setVolumeCapability(capability(claim.use()))
            .setReadonly(claim.isReadOnly())
            .putAllSecrets(volume.secrets())
            .putAllVolumeContext(volume.context())
            .build(),
        Empty.parser());
  }

  void unpublish(String target) throws CallFailure, InterruptedException {
    undo(
        "Node/NodeUnpublishVolume",
        NodeUnpublishVolumeRequest.newBuilder()
            .setVolumeId(volume.externalId())
            .setTargetPath(target)
            .build());
  }

  private List<VolumeCapability> capabilities() {
    return volume.uses().stream().map(this::capability).toList();
  }

  private VolumeCapability capability(Use use) {
    int mode = Use.ACCESS_MODES.indexOf(use.accessMode()) + 1;
    var capability =
        VolumeCapability.newBuilder()
            .setAccessMode(VolumeCapability.AccessMode.newBuilder().setModeValue(mode));
    if (use.attachmentMode().equals(Use.BLOCK_DEVICE)) {
      return capability.setBlock(Empty.getDefaultInstance()).build();
    }
    return capability
        .setMount(
            VolumeCapability.MountVolume.newBuilder()
                .setFsType(volume.mountOptions().text("fs_type"))
                .addAllMountFlags(volume.mountOptions().texts("mount_flags")))
        .build();
  }

  private List<Topology> topologies(String key) {
    return volume.data().blocks(key).stream()
        .map(
            segments ->
                Topology.newBuilder()
                    .putAllSegments(Data.EMPTY.with(key, segments).textMap(key))
                    .build())
        .toList();
  }

  /** What the plugin does not find needs no undoing. */
  private void undo(String method, MessageLite request) throws CallFailure, InterruptedException {
    try {
      call(method, request, Empty.parser());
    } catch (CallFailure failure) {
      if (!failure.is("NOT_FOUND")) {
        throw failure;
      }
    }
  }

  private <R> R call(String method, MessageLite request, Parser<R> parser)
      throws CallFailure, InterruptedException {
    try {
      String subject =
          volume.externalId().isEmpty() ? volume.data().text("name") : volume.externalId();
      return line.call(method, subject, request, parser);
    } catch (CallFailure failure) {
      throw failure(
          method.substring(method.indexOf('/') + 1), failure.code(), failure.getMessage());
    }
  }

  private CallFailure failure(String method, String code, String reason) {
    Stream<String> flags =
        volume.mountOptions().texts("mount_flags").stream().filter(flag -> flag.contains("="));
    String safe =
        Stream.concat(volume.secrets().values().stream(), flags)
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .reduce(reason, (text, secret) -> text.replace(secret, Routes.REDACTED));
    return new CallFailure(
        code,
        "%s of %s failed in the CSI plugin \"%s\": %.2000s (%s)"
            .formatted(method, volume.id(), volume.plugin(), safe, code));
  }
}
