package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.jobspec.DisconnectPolicy;
import dev.davit.jobspec.ReschedulePolicy;
import dev.davit.scheduler.plan.Slots.Slot;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.AllocationRecord.Lineage;
import dev.davit.store.AllocationRecord.Rollout;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what an empty slot gets, from what it had and from how the deployment stands. */
final class Succession {
  private final Plan plan;
  private final JobVersion version;
  private final Group group;
  private final Evaluation evaluation;
  private final @Nullable Deployment deployment;

  /** What a slot is to get. */
  sealed interface Next {}

  /** Its last allocation was final. */
  record Nothing() implements Next {}

  /** It must wait for a reschedule delay or, with no time, for the deployment. */
  record Later(@Nullable Instant time) implements Next {}

  /**
   * A new allocation.
   *
   * @param failedOn a node that it had better avoid, or empty
   * @param home a node that it had better stay on, even if it failed there, or empty
   */
  record Vacancy(
      Slot slot, JobVersion version, Lineage lineage, Rollout rollout, String failedOn, String home)
      implements Next {}

  Succession(Plan plan, JobVersion version, Group group) {
    JobKey job = JobKey.of(version.job());
    this.plan = plan;
    this.version = version;
    this.group = group;
    this.evaluation = plan.state().latestEvaluation(job).orElseThrow().value();
    this.deployment =
        Deployments.current(plan, job)
            .filter(found -> found.groups().containsKey(group.name()))
            .orElse(null);
  }

  boolean is(Deployment.Status status) {
    return deployment != null && deployment.status() == status;
  }

  /** How many canaries the group should have now. */
  int canaries() {
    return deployment != null
            && deployment.status().isActive()
            && deployment.awaitsPromotion(group.name())
        ? Objects.requireNonNull(deployment.groups().get(group.name())).desiredCanaries()
        : 0;
  }

  /** Whether a deployment paces the group's replacements. */
  boolean isPaced() {
    return deployment != null && !is(Deployment.Status.SUCCESSFUL);
  }

  /** The part of an allocation that joins the latest version. */
  Rollout rollout(boolean canary) {
    return deployment != null && deployment.status().isActive()
        ? new Rollout(deployment.id(), canary, null)
        : Rollout.NONE;
  }

  Vacancy fresh(Slot slot) {
    return vacancy(slot, version, Lineage.NONE, "");
  }

  Next next(Slot slot, Slots slots) {
    boolean failed = is(Deployment.Status.FAILED);
    boolean unproven = canaries() > 0 && !slot.canary();
    AllocationRecord previous = slots.predecessor(slot).orElse(null);
    if (previous == null) {
      return failed || unproven || is(Deployment.Status.PAUSED) ? meanwhile(slot) : fresh(slot);
    }
    Instant stoppedBy = stoppedByItsNode(previous);
    if (stoppedBy.isAfter(plan.now())) {
      return new Later(stoppedBy);
    }
    // A version that has failed, or has yet to prove itself, takes over no slot.
    boolean held =
        failed
            || (unproven
                && !(version.job().runsOnEveryNode() && previous.lineage().cause() == Cause.OTHER));
    JobVersion target = held && slots.needsReplacing(previous) ? plan.versionOf(previous) : version;
    if (previous.jobVersion() == target.version() && wasCutShort(previous)) {
      return new Nothing();
    }
    if (previous.lineage().makesWay() || previous.jobVersion() != target.version()) {
      boolean same = previous.jobVersion() == target.version() || !slots.needsReplacing(previous);
      return vacancy(
          slot, target, same ? Lineage.continuing(previous) : Lineage.after(previous.id()), "");
    }
    return afterEnd(slot, previous, target);
  }

  /** A new node gets a system job even while its deployment places nothing. */
  private Next meanwhile(Slot slot) {
    if (!version.job().runsOnEveryNode()) {
      return new Later(null);
    }
    return Deployments.latestStable(plan.state(), JobKey.of(version.job()))
        .filter(stable -> stable.job().group(group.name()).isPresent())
        .or(() -> Optional.of(version).filter(_ -> is(Deployment.Status.FAILED)))
        .<Next>map(target -> vacancy(slot, target, Lineage.NONE, ""))
        .orElse(new Later(null));
  }

  /** When a node that is cut off will have stopped it, if its job asks for that. */
  private Instant stoppedByItsNode(AllocationRecord previous) {
    AllocationRecord.Absence absence = previous.absence();
    if (absence == null || plan.state().reportedPhaseOf(previous.id()).isTerminal()) {
      return Instant.MIN;
    }
    Group old = plan.groupOf(previous);
    Duration after = DisconnectPolicy.of(old).stopOnClientAfter();
    Duration stopping =
        old.tasks().stream()
            .map(task -> task.shutdownDelay().plus(task.killTimeout()))
            .reduce(old.shutdownDelay(), Duration::plus);
    return after.isPositive() ? absence.since().plus(after).plus(stopping) : Instant.MIN;
  }

  /** A drain's deadline ends batch work for good, unless the work runs elsewhere and goes on. */
  private boolean wasCutShort(AllocationRecord previous) {
    return version.job().runsToCompletion()
        && previous.lineage().cause() == Cause.DRAIN
        && !plan.hasRemoteTask(previous)
        && !isForced(previous, plan.endOf(previous));
  }

  private boolean isForced(AllocationRecord previous, Instant ended) {
    return evaluation.trigger() == Evaluation.Trigger.FORCED_RESCHEDULE
        && !previous.evaluationId().equals(evaluation.id())
        && !ended.isAfter(evaluation.created());
  }

  private Next afterEnd(Slot slot, AllocationRecord previous, JobVersion target) {
    AllocationStatus status = plan.find(Table.STATUSES, previous.id()).orElseThrow();
    if (status.phase() == AllocationStatus.Phase.COMPLETE && target.job().runsToCompletion()) {
      return new Nothing();
    }
    Rescheduling rescheduling =
        Rescheduling.of(
            ReschedulePolicy.of(target.job().group(group.name()).orElseThrow()), previous, status);
    if (!isForced(previous, rescheduling.failedAt())) {
      boolean givenUp = is(Deployment.Status.FAILED) && target.version() == version.version();
      if (givenUp || target.job().runsOnEveryNode() || !rescheduling.isAllowed()) {
        return new Nothing();
      }
      if (rescheduling.due().isAfter(plan.now())) {
        return new Later(rescheduling.due());
      }
    }
    return vacancy(slot, target, rescheduling.lineageAt(plan.now()), previous.nodeId());
  }

  private Vacancy vacancy(Slot slot, JobVersion target, Lineage lineage, String failedOn) {
    boolean canary = version.job().runsOnEveryNode() ? canaries() > 0 : slot.canary();
    Rollout rollout = target.version() == version.version() ? rollout(canary) : Rollout.NONE;
    String home =
        plan.find(Table.ALLOCATIONS, lineage.previousId())
            .filter(_ -> target.job().group(group.name()).orElseThrow().hasStickyDisk())
            .map(AllocationRecord::nodeId)
            .orElse("");
    return new Vacancy(slot, target, lineage, rollout, failedOn, home);
  }
}
