package dev.davit.lifecycle.machine;

import dev.davit.api.EventTypes;
import dev.davit.store.TaskEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What users are told of a task's past. */
public record History(
    boolean failed,
    int restarts,
    @Nullable Instant started,
    @Nullable Instant lastRestart,
    @Nullable Instant finished,
    List<TaskEvent> events,
    long eventCount) {
  static final History EMPTY = new History(false, 0, null, null, null, List.of(), 0);
  static final int EVENTS_KEPT = 40;

  History with(TaskEvent event) {
    List<TaskEvent> kept = new ArrayList<>(events);
    kept.add(event);
    if (kept.size() > EVENTS_KEPT) {
      kept.removeFirst();
    }
    boolean restart = event.type().equals(EventTypes.RESTARTING);
    return new History(
        failed || event.failsTask(),
        restart ? restarts + 1 : restarts,
        started,
        restart ? event.time() : lastRestart,
        finished,
        List.copyOf(kept),
        eventCount + 1);
  }

  History startedAt(Instant now) {
    return new History(failed, restarts, now, lastRestart, finished, events, eventCount);
  }

  History finishedAt(Instant now) {
    return new History(failed, restarts, started, lastRestart, now, events, eventCount);
  }
}
