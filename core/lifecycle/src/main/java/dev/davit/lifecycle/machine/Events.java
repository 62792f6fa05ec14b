package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Exit;
import dev.davit.store.TaskEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Words for what happens to a task at one moment. The keys of the details are Nomad's. */
record Events(Instant now) {
  TaskEvent of(String type, String message) {
    return new TaskEvent(type, now, message, false, Map.of());
  }

  TaskEvent note(Input.Note note) {
    return new TaskEvent(note.type(), now, note.message(), false, note.details());
  }

  TaskEvent setupFailure(String message) {
    return new TaskEvent(
        EventTypes.SETUP_FAILURE, now, message, true, Map.of("setup_error", message));
  }

  TaskEvent startFailure(Failure failure) {
    String key =
        switch (failure.eventType()) {
          case EventTypes.DRIVER_FAILURE -> "driver_error";
          case EventTypes.FAILED_VALIDATION -> "validation_error";
          default -> "message";
        };
    return new TaskEvent(
        failure.eventType(), now, failure.message(), false, Map.of(key, failure.message()));
  }

  TaskEvent terminated(Exit exit) {
    Map<String, String> details = new TreeMap<>();
    details.put("exit_code", Integer.toString(exit.code()));
    details.put("signal", Integer.toString(exit.signal()));
    details.put("oom_killed", Boolean.toString(exit.isOutOfMemory()));
    StringBuilder message = new StringBuilder("Exit code ").append(exit.code());
    if (exit.signal() != 0) {
      message.append(", signal ").append(exit.signal());
    }
    if (exit.isOutOfMemory()) {
      message.append(", out of memory");
    }
    if (!exit.message().isEmpty()) {
      message.append(": ").append(exit.message());
      details.put("exit_message", exit.message());
    }
    return new TaskEvent(EventTypes.TERMINATED, now, message.toString(), false, details);
  }

  TaskEvent killing(Input.Kill kill, Duration timeout) {
    Map<String, String> details =
        Map.of("kill_reason", kill.reason(), "kill_timeout", readable(timeout));
    return new TaskEvent(EventTypes.KILLING, now, kill.reason(), kill.failsTask(), details);
  }

  TaskEvent restartSignaled(String reason) {
    return new TaskEvent(
        EventTypes.RESTART_SIGNALED, now, reason, false, Map.of("restart_reason", reason));
  }

  TaskEvent restarting(String reason, Duration delay) {
    String when = delay.isZero() ? "now" : "in " + readable(delay);
    Map<String, String> details =
        Map.of("restart_reason", reason, "start_delay", Long.toString(delay.toNanos()));
    return new TaskEvent(
        EventTypes.RESTARTING, now, "Starting again " + when + ": " + reason, false, details);
  }

  TaskEvent notRestarting(String reason) {
    return new TaskEvent(
        EventTypes.NOT_RESTARTING, now, reason, true, Map.of("restart_reason", reason));
  }

  /** As a job file would write it, to the millisecond. */
  static String readable(Duration duration) {
    return Duration.ofMillis(duration.toMillis()).toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
