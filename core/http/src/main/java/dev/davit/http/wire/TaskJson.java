package dev.davit.http.wire;

import dev.davit.api.data.Durations;
import dev.davit.store.TaskEvent;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A task's state and its latest events. */
final class TaskJson {
  private static final int EVENTS_SHOWN = 10;

  /** The fields in which older clients look for an event's details. */
  private static final List<Map.Entry<String, String>> TEXT_DETAILS =
      List.of(
          Map.entry("DriverError", "driver_error"),
          Map.entry("DriverMessage", "driver_message"),
          Map.entry("DownloadError", "download_error"),
          Map.entry("FailedSibling", "failed_sibling"),
          Map.entry("KillError", "kill_error"),
          Map.entry("KillReason", "kill_reason"),
          Map.entry("RestartReason", "restart_reason"),
          Map.entry("SetupError", "setup_error"),
          Map.entry("TaskSignal", "task_signal"),
          Map.entry("TaskSignalReason", "task_signal_reason"),
          Map.entry("ValidationError", "validation_error"));

  private TaskJson() {}

  static Shape state(TaskStatus task) {
    List<TaskEvent> events = task.events();
    return Shape.of("State", Shape.word(task.phase()))
        .and("Failed", task.failed())
        .and("Restarts", task.restarts())
        .and("StartedAt", task.started())
        .and("LastRestart", task.lastRestart())
        .and("FinishedAt", task.finished())
        .and(
            "Events",
            events.stream().skip(Math.max(events.size() - EVENTS_SHOWN, 0)).map(TaskJson::event));
  }

  static Shape event(TaskEvent event) {
    Map<String, String> details = event.details();
    String killTimeout = details.get("kill_timeout");
    Shape json =
        Shape.of("Type", event.type())
            .and("Time", Shape.nanos(event.time()))
            .and("DisplayMessage", event.message())
            .and(
                "Message",
                details.getOrDefault("message", details.getOrDefault("exit_message", "")))
            .and("FailsTask", event.failsTask())
            .and("Details", details)
            .and("ExitCode", number(details, "exit_code"))
            .and("Signal", number(details, "signal"))
            .and("StartDelay", number(details, "start_delay"))
            .and(
                "KillTimeout",
                killTimeout == null
                    ? 0
                    : Durations.parse(killTimeout).orElse(Duration.ZERO).toNanos());
    TEXT_DETAILS.forEach(
        field -> json.put(field.getKey(), details.getOrDefault(field.getValue(), "")));
    return json;
  }

  /** Zero for a detail that is absent or is no number, as a signal given by name is not. */
  private static long number(Map<String, String> details, String key) {
    String text = details.get(key);
    try {
      return text == null ? 0 : Long.parseLong(text);
    } catch (NumberFormatException _) {
      return 0;
    }
  }
}
