package dev.davit.example.csi;

import dev.davit.csi.Empty;
import dev.davit.csi.NodeGetCapabilitiesResponse;
import dev.davit.csi.NodeGetInfoResponse;
import dev.davit.csi.NodePublishVolumeRequest;
import dev.davit.csi.NodeServiceCapability;
import dev.davit.csi.NodeStageVolumeRequest;
import dev.davit.csi.NodeUnpublishVolumeRequest;
import dev.davit.csi.NodeUnstageVolumeRequest;
import dev.davit.csi.Topology;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Bind-mounts a volume's folder, or a loop device on its file. */
record NodeService(Options options, Folders folders) {
  ServerServiceDefinition bind(Dispatcher.Service service) {
    var abilities = NodeGetCapabilitiesResponse.newBuilder();
    var info =
        NodeGetInfoResponse.newBuilder()
            .setNodeId(options.node())
            .setMaxVolumesPerNode(options.maxVolumes());
    if (!options.zone().isEmpty()) {
      info.setAccessibleTopology(Topology.newBuilder().putSegments("zone", options.zone()));
    }
    if (options.stages()) {
      abilities.addCapabilities(
          NodeServiceCapability.newBuilder()
              .setRpc(
                  NodeServiceCapability.RPC
                      .newBuilder()
                      .setType(NodeServiceCapability.RPC.Type.STAGE_UNSTAGE_VOLUME)));
      service
          .on(
              "NodeStageVolume",
              NodeStageVolumeRequest.parser(),
              NodeStageVolumeRequest::getVolumeId,
              this::stage)
          .on(
              "NodeUnstageVolume",
              NodeUnstageVolumeRequest.parser(),
              NodeUnstageVolumeRequest::getVolumeId,
              this::unstage);
    }
    return service
        .answer("NodeGetCapabilities", abilities.build())
        .answer("NodeGetInfo", info.build())
        .on(
            "NodePublishVolume",
            NodePublishVolumeRequest.parser(),
            NodePublishVolumeRequest::getVolumeId,
            this::publish)
        .on(
            "NodeUnpublishVolume",
            NodeUnpublishVolumeRequest.parser(),
            NodeUnpublishVolumeRequest::getVolumeId,
            this::unpublish)
        .build();
  }

  private Empty stage(NodeStageVolumeRequest request) throws IOException, InterruptedException {
    options.checkPassword(request.getSecretsMap());
    Path data = attached(request.getVolumeId(), request.getPublishContextMap());
    if (!request.getVolumeCapability().hasBlock()) {
      mount(data, Path.of(request.getStagingTargetPath()), List.of());
    }
    return Empty.getDefaultInstance();
  }

  private Empty unstage(NodeUnstageVolumeRequest request) throws IOException, InterruptedException {
    unmount(Path.of(request.getStagingTargetPath()));
    return Empty.getDefaultInstance();
  }

  private Empty publish(NodePublishVolumeRequest request) throws IOException, InterruptedException {
    options.checkPassword(request.getSecretsMap());
    Path source = attached(request.getVolumeId(), request.getPublishContextMap());
    Path target = Path.of(request.getTargetPath());
    if (isMounted(target)) {
      return Empty.getDefaultInstance();
    }
    List<String> flags =
        new ArrayList<>(request.getVolumeCapability().getMount().getMountFlagsList());
    flags.add(request.getReadonly() ? "ro" : "rw");
    if (request.getVolumeCapability().hasBlock()) {
      Files.writeString(target, "");
      source = Path.of(run("losetup", "--find", "--show", "--nooverlap", source.toString()));
    } else {
      Files.createDirectories(target);
      if (options.stages()) {
        source = Path.of(request.getStagingTargetPath());
        require(isMounted(source), "the volume is not staged");
      }
    }
    mount(source, target, flags);
    return Empty.getDefaultInstance();
  }

  private Empty unpublish(NodeUnpublishVolumeRequest request)
      throws IOException, InterruptedException {
    Path target = Path.of(request.getTargetPath());
    if (isMounted(target) && !Files.isDirectory(target)) {
      run("losetup", "--detach", target.toString());
    }
    unmount(target);
    Files.deleteIfExists(target);
    return Empty.getDefaultInstance();
  }

  private Path attached(String volume, Map<String, String> publishContext) {
    Path data = folders.existing(volume);
    require(
        !options.hasController()
            || (options.node().equals(publishContext.get("node"))
                && Files.exists(folders.attachment(volume, options.node()))),
        "the controller has not published the volume to this node");
    return data;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw Status.FAILED_PRECONDITION.withDescription(otherwise).asRuntimeException();
    }
  }

  private static void mount(Path source, Path target, List<String> flags)
      throws IOException, InterruptedException {
    if (!isMounted(target)) {
      String options = flags.stream().reduce("bind", (all, flag) -> all + "," + flag);
      run("mount", "-n", "-o", options, source.toString(), target.toString());
    }
  }

  private static void unmount(Path target) throws IOException, InterruptedException {
    if (isMounted(target)) {
      run("umount", "-n", target.toString());
    }
  }

  private static boolean isMounted(Path path) throws IOException {
    String written = " " + path.toString().replace(" ", "\\040") + " ";
    return Files.readString(Path.of("/proc/self/mounts")).contains(written);
  }

  private static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException(output);
    }
    return output;
  }
}
