package dev.davit.example.csi;

import dev.davit.csi.ControllerGetCapabilitiesResponse;
import dev.davit.csi.ControllerPublishVolumeRequest;
import dev.davit.csi.ControllerPublishVolumeResponse;
import dev.davit.csi.ControllerServiceCapability;
import dev.davit.csi.ControllerUnpublishVolumeRequest;
import dev.davit.csi.CreateVolumeRequest;
import dev.davit.csi.CreateVolumeResponse;
import dev.davit.csi.DeleteVolumeRequest;
import dev.davit.csi.Empty;
import dev.davit.csi.ListVolumesRequest;
import dev.davit.csi.ListVolumesResponse;
import dev.davit.csi.ValidateVolumeCapabilitiesRequest;
import dev.davit.csi.ValidateVolumeCapabilitiesResponse;
import dev.davit.csi.Volume;
import io.grpc.ServerServiceDefinition;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Makes a folder for each volume, or a file for a block volume. */
record ControllerService(Options options, Folders folders) {
  ServerServiceDefinition bind(Dispatcher.Service service) {
    return service
        .answer(
            "ControllerGetCapabilities",
            ControllerGetCapabilitiesResponse.newBuilder()
                .addCapabilities(ability(ControllerServiceCapability.RPC.Type.CREATE_DELETE_VOLUME))
                .addCapabilities(
                    ability(ControllerServiceCapability.RPC.Type.PUBLISH_UNPUBLISH_VOLUME))
                .addCapabilities(ability(ControllerServiceCapability.RPC.Type.LIST_VOLUMES))
                .build())
        .on("ListVolumes", ListVolumesRequest.parser(), _ -> "", this::list)
        .on(
            "CreateVolume",
            CreateVolumeRequest.parser(),
            CreateVolumeRequest::getName,
            this::create)
        .on(
            "DeleteVolume",
            DeleteVolumeRequest.parser(),
            DeleteVolumeRequest::getVolumeId,
            this::delete)
        .on(
            "ValidateVolumeCapabilities",
            ValidateVolumeCapabilitiesRequest.parser(),
            ValidateVolumeCapabilitiesRequest::getVolumeId,
            this::validate)
        .on(
            "ControllerPublishVolume",
            ControllerPublishVolumeRequest.parser(),
            ControllerPublishVolumeRequest::getVolumeId,
            this::publish)
        .on(
            "ControllerUnpublishVolume",
            ControllerUnpublishVolumeRequest.parser(),
            ControllerUnpublishVolumeRequest::getVolumeId,
            this::unpublish)
        .build();
  }

  private static ControllerServiceCapability ability(ControllerServiceCapability.RPC.Type type) {
    return ControllerServiceCapability.newBuilder()
        .setRpc(ControllerServiceCapability.RPC.newBuilder().setType(type))
        .build();
  }

  private CreateVolumeResponse create(CreateVolumeRequest request) throws IOException {
    options.checkPassword(request.getSecretsMap());
    Path data = folders.data(request.getName());
    long size = request.getCapacityRange().getRequiredBytes();
    Files.createDirectories(data.getParent());
    if (request.getVolumeCapabilities(0).hasBlock()) {
      try (RandomAccessFile image = new RandomAccessFile(data.toFile(), "rw")) {
        image.setLength(Math.max(image.length(), size));
      }
    } else {
      Files.setAttribute(Files.createDirectories(data), "unix:mode", 0777);
    }
    return CreateVolumeResponse.newBuilder()
        .setVolume(
            Volume.newBuilder()
                .setVolumeId(request.getName())
                .setCapacityBytes(size)
                .putAllVolumeContext(request.getParametersMap())
                .addAllAccessibleTopology(
                    request.getAccessibilityRequirements().getRequisiteList()))
        .build();
  }

  /** A page's token is the last id of the page before. */
  private ListVolumesResponse list(ListVolumesRequest request) throws IOException {
    var page = ListVolumesResponse.newBuilder();
    for (String id : folders.ids().tailSet(request.getStartingToken(), false)) {
      page.addEntries(
          ListVolumesResponse.Entry.newBuilder().setVolume(Volume.newBuilder().setVolumeId(id)));
      if (page.getEntriesCount() == request.getMaxEntries()) {
        return page.setNextToken(id).build();
      }
    }
    return page.build();
  }

  private Empty delete(DeleteVolumeRequest request) throws IOException {
    options.checkPassword(request.getSecretsMap());
    Path data = folders.data(request.getVolumeId());
    if (Files.exists(data)) {
      try (Stream<Path> tree = Files.walk(data)) {
        for (Path path : tree.toList().reversed()) {
          Files.delete(path);
        }
      }
    }
    return Empty.getDefaultInstance();
  }

  private ValidateVolumeCapabilitiesResponse validate(ValidateVolumeCapabilitiesRequest request) {
    options.checkPassword(request.getSecretsMap());
    boolean folder = Files.isDirectory(folders.existing(request.getVolumeId()));
    var response = ValidateVolumeCapabilitiesResponse.newBuilder();
    if (request.getVolumeCapabilitiesList().stream().anyMatch(one -> one.hasBlock() == folder)) {
      return response.setMessage(folder ? "it is a folder" : "it is a block device").build();
    }
    return response
        .setConfirmed(
            ValidateVolumeCapabilitiesResponse.Confirmed.newBuilder()
                .addAllVolumeCapabilities(request.getVolumeCapabilitiesList()))
        .build();
  }

  /** It leaves the access modes to its caller, so that tests see whether that keeps to them. */
  private ControllerPublishVolumeResponse publish(ControllerPublishVolumeRequest request)
      throws IOException {
    options.checkPassword(request.getSecretsMap());
    folders.existing(request.getVolumeId());
    Path attachment = folders.attachment(request.getVolumeId(), request.getNodeId());
    Files.createDirectories(attachment.getParent());
    Files.writeString(attachment, "");
    return ControllerPublishVolumeResponse.newBuilder()
        .putPublishContext("node", request.getNodeId())
        .build();
  }

  private Empty unpublish(ControllerUnpublishVolumeRequest request) throws IOException {
    options.checkPassword(request.getSecretsMap());
    Files.deleteIfExists(folders.attachment(request.getVolumeId(), request.getNodeId()));
    return Empty.getDefaultInstance();
  }
}
