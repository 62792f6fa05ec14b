package dev.davit.client;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** How a task of an allocation stands. */
public final class TaskState extends Document {
  /** A view of this JSON. */
  public TaskState(Json json) {
    super(json);
  }

  /** {@code pending}, {@code running} or {@code dead}. */
  public String state() {
    return json().get("State").asText();
  }

  /** Whether it ended by a failure. */
  public boolean hasFailed() {
    return json().get("Failed").asBoolean();
  }

  /** How often it was started again. */
  public int restarts() {
    return json().get("Restarts").asInt();
  }

  /** When it last started. */
  public Optional<Instant> startTime() {
    return json().get("StartedAt").asTime();
  }

  /** When it ended for good. */
  public Optional<Instant> finishTime() {
    return json().get("FinishedAt").asTime();
  }

  /** When it was last restarted. */
  public Optional<Instant> lastRestartTime() {
    return json().get("LastRestart").asTime();
  }

  /** Its latest events, oldest first. */
  public List<TaskEvent> events() {
    return json().get("Events").mapItems(TaskEvent::new);
  }
}
