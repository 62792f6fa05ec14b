package dev.davit.lifecycle.machine;

import dev.davit.api.job.Task;
import dev.davit.jobspec.UpdatePolicy;
import dev.davit.store.Health;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Judges an allocation for its deployment or for a drain, once: healthy when its tasks and checks
 * have been well for long enough without a break, unhealthy when a task fails or the deadline
 * passes.
 *
 * @param failingChecks those that hooks have reported, and that have not passed since
 * @param troubles what hooks find wrong, by hook
 * @param unseen tasks that ran when the last agent ended, and that no driver has found since
 * @param wakeAt when time alone would bring a verdict
 */
public record HealthWatch(
    String deploymentId,
    Instant began,
    Set<String> failingChecks,
    Map<String, String> troubles,
    Set<String> unseen,
    @Nullable Instant wellSince,
    @Nullable Instant wakeAt,
    @Nullable Health verdict) {

  static HealthWatch of(Assignment assignment, Instant now) {
    return new HealthWatch(
        assignment.deploymentId(), now, Set.of(), Map.of(), Set.of(), null, null, null);
  }

  HealthWatch withCheck(String name, boolean passing) {
    return new HealthWatch(
        deploymentId,
        began,
        with(failingChecks, name, !passing),
        troubles,
        unseen,
        wellSince,
        wakeAt,
        verdict);
  }

  HealthWatch withTrouble(String hook, String text) {
    Map<String, String> changed = new TreeMap<>(troubles);
    changed.compute(hook, (_, _) -> text.isEmpty() ? null : text);
    return new HealthWatch(
        deploymentId,
        began,
        failingChecks,
        Collections.unmodifiableMap(changed),
        unseen,
        wellSince,
        wakeAt,
        verdict);
  }

  HealthWatch havingSeen(String task) {
    return new HealthWatch(
        deploymentId,
        began,
        failingChecks,
        troubles,
        with(unseen, task, false),
        wellSince,
        wakeAt,
        verdict);
  }

  /** The time without an agent counts neither for nor against it. */
  HealthWatch resumed(Map<String, TaskState> tasks, Instant now) {
    if (verdict != null || (deploymentId.isEmpty() && wakeAt == null)) {
      return this;
    }
    Set<String> running = new TreeSet<>(tasks.keySet());
    running.removeIf(name -> !Objects.requireNonNull(tasks.get(name)).running());
    return new HealthWatch(deploymentId, now, failingChecks, troubles, running, null, wakeAt, null);
  }

  HealthWatch judged(Assignment assignment, AllocationState state, Instant now) {
    if (!assignment.deploymentId().equals(deploymentId)) {
      return new HealthWatch(
              assignment.deploymentId(), now, failingChecks, troubles, unseen, null, null, null)
          .judged(assignment, state, now);
    }
    if (verdict != null || (deploymentId.isEmpty() && !assignment.isMigrant())) {
      return wakeAt == null ? this : waiting(null, null);
    }
    UpdatePolicy policy = assignment.healthPolicy();
    if (policy.healthCheck().equals("manual")) {
      return this;
    }
    if (state.tasks().values().stream().anyMatch(task -> task.history().failed())) {
      return concluded(false, now);
    }
    if (state.reached(AllocationState.Phase.PREKILL)) {
      return waiting(null, null);
    }
    Instant deadline = began.plus(policy.healthyDeadline());
    boolean checksPass = failingChecks.isEmpty() || !policy.healthCheck().equals("checks");
    Instant since =
        checksPass && unseen.isEmpty() && isWell(assignment, state)
            ? Objects.requireNonNullElse(wellSince, now)
            : null;
    Instant healthyAt = since == null ? Instant.MAX : since.plus(policy.minHealthyTime());
    if (!healthyAt.isAfter(now) || !deadline.isAfter(now)) {
      return concluded(!healthyAt.isAfter(now), now);
    }
    return waiting(since, healthyAt.isBefore(deadline) ? healthyAt : deadline);
  }

  /** Hooks may add checks when they hear of an update, so it must have reached them all. */
  private static boolean isWell(Assignment assignment, AllocationState state) {
    return state.phase() == AllocationState.Phase.RUNNING
        && state.updatesOwed() == 0
        && assignment.group().tasks().stream()
            .allMatch(task -> isWell(task, state.task(task.name())));
  }

  private static boolean isWell(Task task, TaskState state) {
    boolean up = state.phase() == TaskState.Phase.RUNNING && state.updatesOwed() == 0;
    return switch (task.lifecycle()) {
      case Task.POSTSTOP -> true;
      case Task.PRESTART, Task.POSTSTART -> up || (!task.isSidecar() && state.finished());
      default -> up;
    };
  }

  private HealthWatch waiting(@Nullable Instant since, @Nullable Instant until) {
    return new HealthWatch(
        deploymentId, began, failingChecks, troubles, unseen, since, until, null);
  }

  private HealthWatch concluded(boolean healthy, Instant now) {
    return new HealthWatch(
        deploymentId,
        began,
        failingChecks,
        troubles,
        Set.of(),
        null,
        null,
        new Health(deploymentId, healthy, now));
  }

  private static Set<String> with(Set<String> names, String name, boolean present) {
    Set<String> changed = new TreeSet<>(names);
    if (present) {
      changed.add(name);
    } else {
      changed.remove(name);
    }
    return Collections.unmodifiableSet(changed);
  }
}
