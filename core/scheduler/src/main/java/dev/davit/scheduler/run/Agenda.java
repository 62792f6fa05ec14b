package dev.davit.scheduler.run;

import dev.davit.store.JobKey;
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

/** The jobs to plan, now or at a set time. A job that is added many times is planned once. */
final class Agenda {
  /** The clock may be set, or the machine may sleep, during a wait. */
  private static final long LONGEST_WAIT_MS = 30_000;

  private final InstantSource clock;
  private final SequencedSet<JobKey> due = new LinkedHashSet<>();
  private final Map<JobKey, Alarm> alarmByJob = new HashMap<>();
  private final NavigableSet<Alarm> alarms =
      new TreeSet<>(Comparator.comparing(Alarm::time).thenComparing(a -> a.job().toString()));
  private boolean closed;

  private record Alarm(Instant time, JobKey job) {}

  Agenda(InstantSource clock) {
    this.clock = clock;
  }

  synchronized void add(JobKey job) {
    due.add(job);
    notifyAll();
  }

  /** Sets the job's one alarm. Taking the job clears it. */
  synchronized void addAt(JobKey job, Instant time) {
    clearAlarm(job);
    Alarm alarm = new Alarm(time, job);
    alarmByJob.put(job, alarm);
    alarms.add(alarm);
    notifyAll();
  }

  /** Waits for a job to be due; empty once closed. */
  synchronized Optional<JobKey> take() throws InterruptedException {
    while (!closed) {
      Instant now = clock.instant();
      while (!alarms.isEmpty() && !alarms.first().time().isAfter(now)) {
        due.add(alarms.removeFirst().job());
      }
      if (!due.isEmpty()) {
        JobKey job = due.removeFirst();
        clearAlarm(job);
        return Optional.of(job);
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

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void clearAlarm(JobKey job) {
    Alarm alarm = alarmByJob.remove(job);
    if (alarm != null) {
      alarms.remove(alarm);
    }
  }
}
