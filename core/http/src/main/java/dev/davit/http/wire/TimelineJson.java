package dev.davit.http.wire;

import dev.davit.lifecycle.LocalAllocation;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.time.Instant;

/** What Nomad's shapes have no room for: all of a task's events, and its calls into plugins. */
public final class TimelineJson {
  private TimelineJson() {}

  public static Shape of(TaskStatus task) {
    return Shape.of("Events", task.events().stream().map(TaskJson::event))
        .and("Calls", task.timings().stream().map(TimelineJson::call));
  }

  private static Shape call(TaskStatus.Timing call) {
    return Shape.of("Start", call.start())
        .and("Plugin", call.plugin())
        .and("Phase", call.phase())
        .and("Bundle", call.bundle())
        .and("Began", Shape.nanos(call.began()))
        .and("Took", call.took())
        .and("Failed", call.failed());
  }

  public static Shape of(LocalAllocation.Activity call) {
    return Shape.of("Task", call.task())
        .and("Plugin", call.plugin())
        .and("Phase", call.phase())
        .and("Bundle", call.bundle())
        .and("Began", Shape.nanos(call.began()))
        .and("Took", Duration.between(call.began(), Instant.now()))
        .and("Error", call.error());
  }
}
