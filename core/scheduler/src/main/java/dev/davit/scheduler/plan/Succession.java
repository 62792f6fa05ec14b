package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.scheduler.plan.Slots.Slot;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Lineage;
import dev.davit.store.AllocationRecord.Rollout;
import dev.davit.store.AllocationStatus;
import dev.davit.store.Deployment;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Objects;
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

  /** A new allocation, which had better avoid a node if one is named. */
  record Vacancy(Slot slot, JobVersion version, Lineage lineage, Rollout rollout, String failedOn)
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
      return failed || unproven || is(Deployment.Status.PAUSED) ? new Later(null) : fresh(slot);
    }
    // A version that has failed, or has yet to prove itself, takes over no slot.
    boolean held =
        failed || (unproven && !(version.job().runsOnEveryNode() && previous.lineage().makesWay()));
    JobVersion target =
        held && slots.needsReplacing(previous) ? slots.versionOf(previous) : version;
    if (previous.lineage().makesWay() || previous.jobVersion() != target.version()) {
      return vacancy(slot, target, Lineage.after(previous.id()), "");
    }
    return afterEnd(slot, previous, target);
  }

  private Next afterEnd(Slot slot, AllocationRecord previous, JobVersion target) {
    AllocationStatus status = plan.find(Table.STATUSES, previous.id()).orElseThrow();
    if (status.phase() == AllocationStatus.Phase.COMPLETE && target.job().runsToCompletion()) {
      return new Nothing();
    }
    Rescheduling rescheduling =
        Rescheduling.of(
            target.job().group(group.name()).orElseThrow().reschedule(), previous, status);
    boolean forced =
        evaluation.trigger() == Evaluation.Trigger.FORCED_RESCHEDULE
            && !previous.evaluationId().equals(evaluation.id())
            && !rescheduling.failedAt().isAfter(evaluation.created());
    if (!forced) {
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
    return new Vacancy(slot, target, lineage, rollout, failedOn);
  }
}
