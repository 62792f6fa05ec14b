package dev.davit.hook.csi;

import com.google.protobuf.Parser;
import dev.davit.api.data.Data;
import dev.davit.csi.ControllerGetCapabilitiesResponse;
import dev.davit.csi.Empty;
import dev.davit.csi.GetPluginCapabilitiesResponse;
import dev.davit.csi.GetPluginInfoResponse;
import dev.davit.csi.NodeGetCapabilitiesResponse;
import dev.davit.csi.NodeGetInfoResponse;
import dev.davit.csi.PluginCapability;
import dev.davit.csi.ProbeResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks an instance whether it is ready, and what it can do. */
record Fingerprint(Line line) {
  void probe() throws CallFailure, InterruptedException {
    ProbeResponse answer = ask("Identity/Probe", ProbeResponse.parser());
    if (answer.hasReady() && !answer.getReady().getValue()) {
      throw new CallFailure(CallFailure.UNAVAILABLE, "it says that it is not ready");
    }
  }

  Instance take(Endpoint endpoint, String node) throws CallFailure, InterruptedException {
    GetPluginInfoResponse identity = ask("Identity/GetPluginInfo", GetPluginInfoResponse.parser());
    List<String> capabilities = new ArrayList<>();
    ask("Identity/GetPluginCapabilities", GetPluginCapabilitiesResponse.parser())
        .getCapabilitiesList()
        .forEach(one -> capabilities.add(one.getService().getType().name()));
    // Those are the whole plugin's, so this instance may serve no controller all the same.
    Optional<ControllerGetCapabilitiesResponse> controller =
        endpoint.isController()
                && capabilities.contains(PluginCapability.Service.Type.CONTROLLER_SERVICE.name())
            ? askIfServed(
                "Controller/ControllerGetCapabilities", ControllerGetCapabilitiesResponse.parser())
            : Optional.empty();
    Optional<NodeGetCapabilitiesResponse> nodeService =
        endpoint.isNode()
            ? askIfServed("Node/NodeGetCapabilities", NodeGetCapabilitiesResponse.parser())
            : Optional.empty();
    if (controller.isEmpty() && nodeService.isEmpty()) {
      throw new CallFailure(CallFailure.UNIMPLEMENTED, "it has no service that its type calls for");
    }
    controller.ifPresent(
        answer ->
            answer
                .getCapabilitiesList()
                .forEach(one -> capabilities.add(one.getRpc().getType().name())));
    Data.Builder found = endpoint.unexamined(node).data().toBuilder();
    if (nodeService.isPresent()) {
      nodeService
          .get()
          .getCapabilitiesList()
          .forEach(one -> capabilities.add(one.getRpc().getType().name()));
      // Only a plugin whose controller publishes must have this call.
      NodeGetInfoResponse info =
          askIfServed("Node/NodeGetInfo", NodeGetInfoResponse.parser())
              .orElse(NodeGetInfoResponse.getDefaultInstance());
      found
          .put("csi_node", info.getNodeId())
          .put("max_volumes", info.getMaxVolumesPerNode())
          .put("topology", info.getAccessibleTopology().getSegmentsMap());
    }
    capabilities.removeIf(name -> name.equals("UNKNOWN") || name.equals("UNRECOGNIZED"));
    return new Instance(
        found
            .put("is_controller", controller.isPresent())
            .put("is_node", nodeService.isPresent())
            .put("provider", identity.getName())
            .put("version", identity.getVendorVersion())
            .put("capabilities", capabilities)
            .put("trouble", null)
            .build());
  }

  private <R> Optional<R> askIfServed(String method, Parser<R> parser)
      throws CallFailure, InterruptedException {
    try {
      return Optional.of(ask(method, parser));
    } catch (CallFailure failure) {
      if (failure.is(CallFailure.UNIMPLEMENTED)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private <R> R ask(String method, Parser<R> parser) throws CallFailure, InterruptedException {
    return line.call(method, "", Empty.getDefaultInstance(), parser);
  }
}
