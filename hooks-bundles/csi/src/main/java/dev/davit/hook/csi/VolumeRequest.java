package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a volume from the API's JSON. What only the agent sets is passed over. */
final class VolumeRequest {
  private static final Pattern ID = Pattern.compile("[^/\\p{Cntrl}]{1,256}");

  private VolumeRequest() {}

  static CsiVolume read(Data json, String namespace) {
    String id = json.text("ID");
    check(ID.matcher(id).matches(), "a volume's id has 1 to 256 characters, and no slash");
    check(!json.text("PluginID").isEmpty(), "a volume needs a plugin_id");
    long min = json.number("RequestedCapacityMin");
    long max = json.number("RequestedCapacityMax");
    check(min >= 0 && (max == 0 || max >= min), "capacity_min must be from zero to capacity_max");
    check(
        json.text("SnapshotID").isEmpty() || json.text("CloneID").isEmpty(),
        "a volume cannot have both a snapshot_id and a clone_id");
    Data options = json.block("MountOptions");
    check(
        !options.texts("MountFlags").contains(Routes.REDACTED)
            && !json.textMap("Secrets").containsValue(Routes.REDACTED),
        "give the real secrets and mount flags, not " + Routes.REDACTED);
    return new CsiVolume(
        Data.builder()
            .put("namespace", namespace)
            .put("id", id)
            .put("name", json.text("Name").isEmpty() ? id : json.text("Name"))
            .put("plugin", json.text("PluginID"))
            .put("external_id", json.text("ExternalID"))
            .put("capabilities", uses(json))
            .put(
                "mount_options",
                Map.of(
                    "fs_type", options.text("FSType"), "mount_flags", options.texts("MountFlags")))
            .put("secrets", json.textMap("Secrets"))
            .put("parameters", json.textMap("Parameters"))
            .put("context", json.textMap("Context"))
            .put("capacity_min", min)
            .put("capacity_max", max)
            .put("snapshot_id", json.text("SnapshotID"))
            .put("clone_id", json.text("CloneID"))
            .put("required", topologies(json, "Required"))
            .put("preferred", topologies(json, "Preferred"))
            .build());
  }

  private static List<Data> uses(Data json) {
    List<Use> uses =
        json.blocks("RequestedCapabilities").stream()
            .map(one -> new Use(one.text("AccessMode"), one.text("AttachmentMode")))
            .toList();
    check(!uses.isEmpty(), "a volume needs at least one capability block");
    for (Use use : uses) {
      checkOneOf("access_mode", use.accessMode(), Use.ACCESS_MODES);
      checkOneOf("attachment_mode", use.attachmentMode(), Use.ATTACHMENT_MODES);
    }
    return uses.stream().map(Use::toData).toList();
  }

  private static List<Map<String, String>> topologies(Data json, String kind) {
    return json.block("RequestedTopologies").blocks(kind).stream()
        .map(one -> one.textMap("Segments"))
        .toList();
  }

  private static void checkOneOf(String field, String value, List<String> choices) {
    check(
        choices.contains(value),
        "%s \"%s\" is none of %s".formatted(field, value, String.join(", ", choices)));
  }

  private static void check(boolean condition, String otherwise) {
    if (!condition) {
      throw ApiException.badRequest(otherwise);
    }
  }
}
