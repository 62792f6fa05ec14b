package dev.davit.scheduler.run;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** The topics to plan, now or at a set time. A topic that is added many times is planned once. */
final class Agenda {
  /** The clock may be set, or the machine may sleep, during a wait. */
  private static final long LONGEST_WAIT_MS = 30_000;

  private final InstantSource clock;
  private final SequencedSet<Topic> due = new LinkedHashSet<>();
  private final Map<Topic, Alarm> alarmByTopic = new HashMap<>();
  private final NavigableSet<Alarm> alarms =
      new TreeSet<>(Comparator.comparing(Alarm::time).thenComparing(a -> a.topic().toString()));
  private boolean closed;

  private record Alarm(Instant time, Topic topic) {}

  Agenda(InstantSource clock) {
    this.clock = clock;
  }

  synchronized void add(Topic topic) {
    due.add(topic);
    notifyAll();
  }

  /** Sets the topic's one alarm. Taking the topic clears it. */
  synchronized void addAt(Topic topic, Instant time) {
    clearAlarm(topic);
    Alarm alarm = new Alarm(time, topic);
    alarmByTopic.put(topic, alarm);
    alarms.add(alarm);
    notifyAll();
  }

  /** Waits for a topic to be due; empty once closed. */
  synchronized Optional<Topic> take() throws InterruptedException {
    while (!closed) {
      Instant now = clock.instant();
      while (!alarms.isEmpty() && !alarms.first().time().isAfter(now)) {
        due.add(alarms.removeFirst().topic());
      }
      if (!due.isEmpty()) {
        Topic topic = due.removeFirst();
        clearAlarm(topic);
        return Optional.of(topic);
      }
      if (alarms.isEmpty()) {
        wait();
      } else {
        long millis = Duration.between(now, alarms.first().time()).toMillis();
        TimeUnit.MILLISECONDS.timedWait(this, Math.min(millis + 1, LONGEST_WAIT_MS));
      }
    }
    return Optional.empty();
  }

  synchronized int dueCount() {
    return due.size();
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void clearAlarm(Topic topic) {
    Alarm alarm = alarmByTopic.remove(topic);
    if (alarm != null) {
      alarms.remove(alarm);
    }
  }
}
