package dev.davit.hook.csi;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.csi.ControllerServiceCapability;
import dev.davit.csi.ListVolumesRequest;
import dev.davit.csi.ListVolumesResponse;

/** What a plugin has in its storage system, registered or not, in the JSON of Nomad's API. */
record Inventory(Controllers controllers) {
  /**
   * One page.
   *
   * @param most zero leaves the size to the plugin
   */
  Data list(String plugin, long most, String token)
      throws CallFailure, InterruptedException, PluginException {
    Instance controller = controllers.of(plugin);
    if (!controller.can(ControllerServiceCapability.RPC.Type.LIST_VOLUMES)) {
      throw ApiException.badRequest("the CSI plugin \"" + plugin + "\" cannot list its volumes");
    }
    var request =
        ListVolumesRequest.newBuilder()
            .setMaxEntries(Math.clamp(most, 0, Integer.MAX_VALUE))
            .setStartingToken(token)
            .build();
    ListVolumesResponse page =
        controllers
            .lineTo(controller)
            .call("Controller/ListVolumes", "", request, ListVolumesResponse.parser());
    return Data.builder()
        .put("Volumes", page.getEntriesList().stream().map(Inventory::shown).toList())
        .put("NextToken", page.getNextToken())
        .build();
  }

  private static Data shown(ListVolumesResponse.Entry entry) {
    return Data.builder()
        .put("ExternalID", entry.getVolume().getVolumeId())
        .put("CapacityBytes", entry.getVolume().getCapacityBytes())
        .put("VolumeContext", entry.getVolume().getVolumeContextMap())
        .put("PublishedExternalNodeIDs", entry.getStatus().getPublishedNodeIdsList())
        .put("IsAbnormal", entry.getStatus().getVolumeCondition().getAbnormal())
        .put("Status", entry.getStatus().getVolumeCondition().getMessage())
        .build();
  }
}
