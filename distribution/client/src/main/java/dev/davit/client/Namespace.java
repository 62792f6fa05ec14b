package dev.davit.client;

import java.util.Map;

/** A space of job ids, to which tokens can be limited. */
public final class Namespace extends Document {
  /** A view of this JSON. */
  public Namespace(Json json) {
    super(json);
  }

  /** One to give to {@link Namespaces#put}. */
  public static Namespace of(String name, String description, Map<String, String> meta) {
    return new Namespace(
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
