package dev.davit.client;

import java.time.Instant;
import java.util.Optional;

/** A file or folder of an allocation. */
public final class FileInfo extends Document {
  /** A view of this JSON. */
  public FileInfo(Json json) {
    super(json);
  }

  /** Its name, without the path. */
  public String name() {
    return json().get("Name").asText();
  }

  /** Whether it is a folder. */
  public boolean isDirectory() {
    return json().get("IsDir").asBoolean();
  }

  /** In bytes. */
  public long size() {
    return json().get("Size").asLong();
  }

  /** Such as {@code -rw-r--r--}. */
  public String mode() {
    return json().get("FileMode").asText();
  }

  /** When it last changed. */
  public Optional<Instant> modifyTime() {
    return json().get("ModTime").asTime();
  }
}
