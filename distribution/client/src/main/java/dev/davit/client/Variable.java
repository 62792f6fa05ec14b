package dev.davit.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Secret items at a path. */
public final class Variable extends Document {
  /** A view of this JSON. */
  public Variable(Json json) {
    super(json);
  }

  /** Its namespace. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** Its path, such as {@code nomad/jobs/web}. */
  public String path() {
    return json().get("Path").asText();
  }

  /** Its keys and values. Empty in a list. */
  public Map<String, String> items() {
    return json().get("Items").asTextMap();
  }

  /** What a check-and-set compares. */
  public long modifyIndex() {
    return json().get("ModifyIndex").asLong();
  }

  /** When it was first written. */
  public Optional<Instant> createTime() {
    return json().get("CreateTime").asTime();
  }

  /** When it was last written. */
  public Optional<Instant> modifyTime() {
    return json().get("ModifyTime").asTime();
  }
}
