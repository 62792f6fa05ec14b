package dev.davit.client;

import java.util.List;

/** A CSI volume. The agent never gives back its secrets. */
public final class Volume extends Document {
  /** A view of this JSON. */
  public Volume(Json json) {
    super(json);
  }

  /** What jobs give as a volume's {@code source}. */
  public String id() {
    return json().get("ID").asText();
  }

  /** Its namespace. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** The id of its plugin. */
  public String pluginId() {
    return json().get("PluginID").asText();
  }

  /** What the storage system calls it. */
  public String externalId() {
    return json().get("ExternalID").asText();
  }

  /** Whether its plugin is healthy enough to attach it somewhere. */
  public boolean isSchedulable() {
    return json().get("Schedulable").asBoolean();
  }

  /** The allocations that claim it. Empty in a list. */
  public List<Allocation> allocations() {
    return json().get("Allocations").mapItems(Allocation::new);
  }
}
