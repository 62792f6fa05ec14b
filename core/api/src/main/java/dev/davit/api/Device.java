package dev.davit.api;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Map;
import java.util.TreeMap;

/**
 * One device of a node, which placement gives to one task at a time. A {@linkplain View plain
 * value}.
 */
public final class Device extends View {
  public Device(Data data) {
    super(data);
  }

  /** No other device of the same provider may have this id. */
  public static Device of(String vendor, String type, String model, String id) {
    return new Device(
        Data.builder()
            .put("vendor", vendor)
            .put("type", type)
            .put("model", model)
            .put("id", id)
            .build());
  }

  /** What jobs see as <code>${device.attr.NAME}</code>. An amount may have a unit: "2 GiB". */
  public Device withAttributes(Map<String, String> attributes) {
    return new Device(data().with("attributes", new TreeMap<>(attributes)));
  }

  public String vendor() {
    return data().text("vendor");
  }

  public String type() {
    return data().text("type");
  }

  public String model() {
    return data().text("model");
  }

  /** {@code VENDOR/TYPE/MODEL}, which it shares with the devices that are like it. */
  public String kind() {
    return vendor() + "/" + type() + "/" + model();
  }

  public String id() {
    return data().text("id");
  }

  public Map<String, String> attributes() {
    return data().textMap("attributes");
  }
}
