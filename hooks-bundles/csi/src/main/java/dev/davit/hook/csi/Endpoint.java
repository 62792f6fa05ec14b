package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.nio.file.Path;
import java.util.List;

/** A plugin's socket on this node: that of a task, or one that the settings name. */
final class Endpoint extends View {
  private static final List<String> TYPES = List.of("monolith", "node", "controller");

  Endpoint(Data data) {
    super(data);
  }

  static Endpoint external(String plugin, Data block) {
    String type = block.text("type").isEmpty() ? TYPES.getFirst() : block.text("type");
    Path socket = Path.of(block.text("socket").replaceFirst("^unix://", ""));
    if (!TYPES.contains(type) || !socket.isAbsolute() || socket.getParent() == null) {
      throw new IllegalArgumentException(
          "external \"%s\" needs an absolute path as its socket, and a type out of %s"
              .formatted(plugin, TYPES));
    }
    return new Endpoint(
        Data.builder()
            .put("key", "external-" + plugin)
            .put("plugin", plugin)
            .put("type", type)
            .put("socket", socket.toString())
            .build());
  }

  String key() {
    return data().text("key");
  }

  String plugin() {
    return data().text("plugin");
  }

  /** Empty for an external one. */
  String allocation() {
    return data().text("allocation");
  }

  boolean isController() {
    return !data().text("type").equals("node");
  }

  boolean isNode() {
    return !data().text("type").equals("controller");
  }

  Path socket(Folders folders) {
    return data().has("socket")
        ? Path.of(data().text("socket"))
        : folders.sockets(key()).resolve(PluginTasks.SOCKET);
  }

  /** A path beneath the plugin's mounts, as the plugin sees it. */
  String seen(Path path, Folders folders) {
    String base = data().text("mounts_seen_at");
    return (base.isEmpty()
            ? path
            : Path.of(base).resolve(folders.mounts(plugin()).relativize(path)))
        .toString();
  }

  Instance unexamined(String node) {
    return new Instance(
        Data.builder()
            .put("plugin", plugin())
            .put("node", node)
            .put("key", key())
            .put("allocation", allocation())
            .put("is_controller", isController())
            .put("is_node", isNode())
            .put("trouble", "it has not been probed yet")
            .build());
  }
}
