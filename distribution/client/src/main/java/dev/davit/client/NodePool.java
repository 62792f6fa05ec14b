package dev.davit.client;

import java.util.Map;

/** A set of nodes to which jobs can be confined. */
public final class NodePool extends Document {
  /** A view of this JSON. */
  public NodePool(Json json) {
    super(json);
  }

  /** One to give to {@link NodePools#put}. */
  public static NodePool of(String name, String description, Map<String, String> meta) {
    return new NodePool(
        Json.object().with("Name", name).with("Description", description).with("Meta", meta));
  }

  /** Its name. */
  public String name() {
    return json().get("Name").asText();
  }

  /** Text for people. */
  public String description() {
    return json().get("Description").asText();
  }

  /** Its metadata. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }
}
