package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.csi.ControllerServiceCapability;
import dev.davit.csi.NodeServiceCapability;
import java.util.Map;

/** What a node has last found out about one running copy of a plugin. */
final class Instance extends View {
  Instance(Data data) {
    super(data);
  }

  String plugin() {
    return data().text("plugin");
  }

  String node() {
    return data().text("node");
  }

  /** Its endpoint's key on that node. */
  String key() {
    return data().text("key");
  }

  boolean isController() {
    return data().flag("is_controller");
  }

  boolean isNode() {
    return data().flag("is_node");
  }

  /** Empty while it is healthy. */
  String trouble() {
    return data().text("trouble");
  }

  boolean isHealthy() {
    return trouble().isEmpty();
  }

  Instance troubled(String trouble) {
    return new Instance(data().with("trouble", trouble));
  }

  /** Whether it reports a capability, of the plugin or of either service. */
  boolean can(Enum<?> capability) {
    return can(capability.name());
  }

  boolean can(String capability) {
    return data().texts("capabilities").contains(capability);
  }

  boolean publishes() {
    return can(ControllerServiceCapability.RPC.Type.PUBLISH_UNPUBLISH_VOLUME);
  }

  boolean stages() {
    return can(NodeServiceCapability.RPC.Type.STAGE_UNSTAGE_VOLUME);
  }

  String csiNode() {
    return data().text("csi_node");
  }

  /** Whether it can take one more volume beside so many. */
  boolean hasRoomBeside(long volumes) {
    return maxVolumes() <= 0 || volumes < maxVolumes();
  }

  long maxVolumes() {
    return data().number("max_volumes");
  }

  Map<String, String> topology() {
    return data().textMap("topology");
  }
}
