package dev.davit.client;

/** A change of the cluster's state. */
public final class Event extends Document {
  /** A view of this JSON. */
  public Event(Json json) {
    super(json);
  }

  /** Such as {@code Job} or {@code Allocation}. */
  public String topic() {
    return json().get("Topic").asText();
  }

  /** Such as {@code JobRegistered}. */
  public String type() {
    return json().get("Type").asText();
  }

  /** The id of what changed. */
  public String key() {
    return json().get("Key").asText();
  }

  /** Its namespace, or empty. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** The index of the change, which several events may share. */
  public long index() {
    return json().get("Index").asLong();
  }

  /** What changed, under the topic's name. */
  public Json payload() {
    return json().get("Payload");
  }
}
