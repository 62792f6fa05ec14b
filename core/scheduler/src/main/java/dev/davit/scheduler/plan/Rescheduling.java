package dev.davit.scheduler.plan;

import dev.davit.jobspec.ReschedulePolicy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Lineage;
import dev.davit.store.AllocationRecord.Reschedule;
import dev.davit.store.AllocationStatus;
import dev.davit.store.TaskStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Whether and when a failed allocation is replaced. The answers depend only on stored records. */
record Rescheduling(ReschedulePolicy policy, AllocationRecord failed, Instant failedAt) {
  private static final int SHORTEST_HISTORY = 5;

  static Rescheduling of(
      ReschedulePolicy policy, AllocationRecord failed, AllocationStatus status) {
    Instant failedAt =
        status.tasks().values().stream()
            .map(TaskStatus::finished)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(status.modified());
    return new Rescheduling(policy, failed, failedAt);
  }

  boolean isAllowed() {
    Instant since = failedAt.minus(policy.interval());
    return policy.isUnlimited()
        || history().stream().filter(past -> past.time().isAfter(since)).count()
            < policy.attempts();
  }

  Instant due() {
    return failedAt.plus(delay());
  }

  /** The lineage of a replacement that is placed now. */
  Lineage lineageAt(Instant now) {
    List<Reschedule> all = new ArrayList<>(history());
    all.add(new Reschedule(now, failed.id(), failed.nodeId(), delay()));
    int kept = Math.min(all.size(), Math.max(policy.attempts(), SHORTEST_HISTORY));
    return new Lineage(
        failed.id(), "", List.copyOf(all.subList(all.size() - kept, all.size())), null, null, "");
  }

  private List<Reschedule> history() {
    return failed.lineage().reschedules();
  }

  private Duration delay() {
    if (history().isEmpty()) {
      return policy.delay();
    }
    Reschedule last = history().getLast();
    Duration grown =
        switch (policy.delayFunction()) {
          case "exponential" -> last.delay().multipliedBy(2);
          case "fibonacci" -> nextInSeries();
          default -> policy.delay();
        };
    Duration ceiling = policy.maxDelay();
    if (!ceiling.isPositive() || grown.compareTo(ceiling) <= 0) {
      return grown;
    }
    // One that outlived the longest delay has earned a fresh start.
    return failedAt.isAfter(last.time().plus(ceiling)) ? policy.delay() : ceiling;
  }

  private Duration nextInSeries() {
    if (history().size() < 2) {
      return policy.delay();
    }
    Duration last = history().getLast().delay();
    Duration before = history().get(history().size() - 2).delay();
    boolean startedAfresh = last.compareTo(before) < 0;
    return startedAfresh ? last : last.plus(before);
  }
}
