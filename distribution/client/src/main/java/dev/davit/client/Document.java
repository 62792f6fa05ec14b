package dev.davit.client;

import org.jspecify.annotations.Nullable;

/**
 * An immutable, typed view of JSON from the API. What has no method yet is in {@link #json}, and a
 * field that the agent did not send reads as empty, zero or false.
 */
public abstract class Document {
  private final Json json;

  Document(Json json) {
    this.json = json;
  }

  /** All of it, in the API's shape. */
  public final Json json() {
    return json;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Document document
        && document.getClass() == getClass()
        && document.json.equals(json);
  }

  @Override
  public final int hashCode() {
    return json.hashCode();
  }

  /** The type and any id, but not the content, which may be secret. */
  @Override
  public final String toString() {
    return (getClass().getSimpleName() + " " + json.get("ID").asText()).strip();
  }
}
