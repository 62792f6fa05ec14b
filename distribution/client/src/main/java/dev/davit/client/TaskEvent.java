package dev.davit.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Something that happened to a task. */
public final class TaskEvent extends Document {
  /** A view of this JSON. */
  public TaskEvent(Json json) {
    super(json);
  }

  /** Such as {@code Started} or {@code Terminated}. */
  public String type() {
    return json().get("Type").asText();
  }

  /** When it happened. */
  public Optional<Instant> time() {
    return json().get("Time").asTime();
  }

  /** Text for the user. */
  public String message() {
    return json().get("DisplayMessage").asText();
  }

  /** For {@code Terminated}, the task's exit code. */
  public int exitCode() {
    return json().get("ExitCode").asInt();
  }

  /** More, depending on the type. */
  public Map<String, String> details() {
    return json().get("Details").asTextMap();
  }
}
