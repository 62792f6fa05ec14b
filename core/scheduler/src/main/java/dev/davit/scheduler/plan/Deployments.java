package dev.davit.scheduler.plan;

import dev.davit.api.job.Group;
import dev.davit.jobspec.Jobs;
import dev.davit.jobspec.UpdatePolicy;
import dev.davit.store.AllocationRecord;
import dev.davit.store.Deployment;
import dev.davit.store.Deployment.Progress;
import dev.davit.store.Deployment.Status;
import dev.davit.store.Deployment.Tally;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.Health;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A deployment's course: it is begun, counted, promoted, and ended one way or another. */
final class Deployments {
  private Deployments() {}

  /** That of the job's latest version, whatever its status. */
  static Optional<Deployment> current(Plan plan, JobKey job) {
    return plan.state()
        .job(job)
        .flatMap(head -> plan.find(Table.DEPLOYMENTS, head.value().deploymentId()));
  }

  static Optional<Deployment> active(Plan plan, JobKey job) {
    return current(plan, job).filter(deployment -> deployment.status().isActive());
  }

  static void cancel(Plan plan, JobKey job, String why) {
    active(plan, job)
        .ifPresent(
            found -> plan.put(Table.DEPLOYMENTS, found.with(Status.CANCELLED, why, plan.now())));
  }

  /** Returns the id of a new deployment for the latest version; empty if it needs none. */
  static String begin(Plan plan, JobKey key) {
    JobVersion version = plan.latest(key);
    Map<String, Progress> groups = new LinkedHashMap<>();
    for (Group group : version.job().groups()) {
      UpdatePolicy update = UpdatePolicy.of(group);
      if (update.maxParallel() > 0 && group.count() > 0) {
        Tally none = new Tally(group.count(), 0, 0, 0, List.of());
        groups.put(
            group.name(),
            new Progress(
                update.autoRevert(),
                update.autoPromote(),
                update.progressDeadline(),
                canaries(plan, version, group),
                false,
                null,
                none));
      }
    }
    if (groups.isEmpty() || version.stopped() || version.job().runsToCompletion()) {
      return "";
    }
    String id = plan.planner().newId();
    plan.put(
        Table.DEPLOYMENTS,
        new Deployment(
            id,
            key,
            version.version(),
            Status.RUNNING,
            describe(groups),
            Collections.unmodifiableMap(groups),
            plan.now(),
            plan.now()));
    return id;
  }

  /** Canaries come only before allocations are replaced. */
  private static int canaries(Plan plan, JobVersion version, Group group) {
    int asked = UpdatePolicy.of(group).canaries();
    if (asked == 0) {
      return 0;
    }
    Slots slots = new Slots(plan, version, group);
    long replaced = slots.outdated().stream().filter(slots::needsReplacing).count();
    if (version.job().runsOnEveryNode()) {
      return (int) Math.ceilDiv(replaced * Math.min(asked, 100), 100);
    }
    return replaced == 0 ? 0 : Math.min(asked, Jobs.MOST_ALLOCATIONS);
  }

  /** Before allocations are planned: takes in their health, and fails or promotes. */
  static void review(Plan plan, JobKey job) {
    Deployment deployment = recount(plan, job, Map.of()).orElse(null);
    if (deployment == null || deployment.status() != Status.RUNNING) {
      return;
    }
    List<Progress> groups = List.copyOf(deployment.groups().values());
    List<Progress> unhealthy =
        groups.stream()
            .filter(group -> group.progressDeadline().isZero() && group.tally().unhealthy() > 0)
            .toList();
    List<Progress> late =
        groups.stream()
            .filter(
                group ->
                    deadline(plan, group).filter(time -> !time.isAfter(plan.now())).isPresent())
            .toList();
    List<Progress> waiting = groups.stream().filter(Progress::awaitsPromotion).toList();
    if (!unhealthy.isEmpty()) {
      fail(plan, deployment, "An allocation is unhealthy", unhealthy);
    } else if (!late.isEmpty()) {
      fail(plan, deployment, "No allocation became healthy within the progress deadline", late);
    } else if (!waiting.isEmpty()
        && waiting.stream().allMatch(group -> group.autoPromote() && isHealthy(group))) {
      promote(plan, deployment, deployment.groups().keySet());
    }
  }

  /**
   * After allocations are planned: counts them, and sees whether all is done.
   *
   * @param desired by group, how many allocations it should have
   */
  static void conclude(Plan plan, JobKey job, Map<String, Integer> desired) {
    Deployment deployment = recount(plan, job, desired).orElse(null);
    if (deployment == null || deployment.status() != Status.RUNNING) {
      return;
    }
    Collection<Progress> groups = deployment.groups().values();
    if (plan.isFinished()
        && groups.stream().allMatch(group -> !group.awaitsPromotion() && isHealthy(group))) {
      plan.put(
          Table.DEPLOYMENTS,
          deployment.with(Status.SUCCESSFUL, "Every allocation is healthy", plan.now()));
      plan.put(Table.JOB_VERSIONS, plan.latest(job).withStable(true));
    } else {
      groups.forEach(group -> deadline(plan, group).ifPresent(plan::wakeBy));
    }
  }

  static void promote(Plan plan, Deployment deployment, Set<String> names) {
    Map<String, Progress> groups = new LinkedHashMap<>(deployment.groups());
    groups.replaceAll(
        (name, group) ->
            names.contains(name) && group.awaitsPromotion()
                ? extended(plan, group.asPromoted())
                : group);
    Deployment promoted = deployment.with(Collections.unmodifiableMap(groups), plan.now());
    plan.put(
        Table.DEPLOYMENTS,
        deployment.status() == Status.RUNNING
            ? promoted.with(Status.RUNNING, describe(groups), plan.now())
            : promoted);
  }

  static void resume(Plan plan, Deployment deployment) {
    Map<String, Progress> groups = new LinkedHashMap<>(deployment.groups());
    groups.replaceAll((_, group) -> extended(plan, group));
    plan.put(
        Table.DEPLOYMENTS,
        deployment
            .with(Collections.unmodifiableMap(groups), plan.now())
            .with(Status.RUNNING, describe(groups), plan.now()));
  }

  /** Also reverts the job, if one of the groups to blame asks for that. */
  static void fail(Plan plan, Deployment deployment, String why, Collection<Progress> blamed) {
    JobKey job = deployment.job();
    Optional<JobVersion> stable = latestStable(plan.state(), job);
    boolean reverts = false;
    String sequel;
    if (blamed.stream().noneMatch(Progress::autoRevert)) {
      sequel = "";
    } else if (stable.isEmpty()) {
      sequel = "; there is no stable version to revert to";
    } else if (stable.get().job().equals(plan.latest(job).job())) {
      sequel = "; the stable version is the same job, so it is not reverted to";
    } else {
      sequel = "; rolling back to job version " + plan.head(job).shown(stable.get().version());
      reverts = true;
    }
    plan.put(Table.DEPLOYMENTS, deployment.with(Status.FAILED, why + sequel, plan.now()));
    if (reverts) {
      JobVersion target = stable.orElseThrow();
      Versions.adopt(plan, target.job(), false, target.neededHooks(), Trigger.DEPLOYMENT_WATCHER);
    }
  }

  static Optional<JobVersion> latestStable(State state, JobKey job) {
    return state.versionsOf(job).reversed().stream()
        .map(Stored::value)
        .filter(JobVersion::stable)
        .findFirst();
  }

  /** Whether all that a group can have for now is healthy: its canaries, or else all of it. */
  static boolean isHealthy(Progress group) {
    return group.awaitsPromotion()
        ? group.tally().healthy() >= group.desiredCanaries()
        : group.tally().healthy() >= group.tally().desired();
  }

  static Optional<Deployment> recount(Plan plan, JobKey job, Map<String, Integer> desired) {
    Deployment deployment = active(plan, job).orElse(null);
    if (deployment == null) {
      return Optional.empty();
    }
    Map<String, List<AllocationRecord>> members =
        plan.allocations(job).stream()
            .filter(allocation -> allocation.rollout().deploymentId().equals(deployment.id()))
            .collect(Collectors.groupingBy(AllocationRecord::group));
    Map<String, Progress> groups = new LinkedHashMap<>(deployment.groups());
    groups.replaceAll(
        (name, group) -> {
          Tally before = group.tally();
          Tally now =
              tally(
                  plan.state(),
                  group,
                  desired.getOrDefault(name, before.desired()),
                  members.getOrDefault(name, List.of()));
          Progress counted = group.with(group.requireProgressBy(), now);
          return before.placed() == 0 || now.healthy() != before.healthy()
              ? extended(plan, counted)
              : counted;
        });
    plan.put(Table.DEPLOYMENTS, deployment.with(Collections.unmodifiableMap(groups), plan.now()));
    return active(plan, job);
  }

  private static Tally tally(
      State state, Progress group, int desired, List<AllocationRecord> members) {
    Set<String> canaries = new LinkedHashSet<>(group.tally().canaries());
    int healthy = 0;
    int unhealthy = 0;
    for (AllocationRecord member : members) {
      if (member.rollout().canary()) {
        canaries.add(member.id());
      }
      Optional<Health> health = state.healthOf(member);
      if (health.isPresent() && !health.get().healthy()) {
        unhealthy++;
      } else if (health.isPresent()
          && Slots.goesOn(state, member)
          && member.absence() == null
          && (member.rollout().canary() || !group.awaitsPromotion())) {
        healthy++;
      }
    }
    return new Tally(desired, members.size(), healthy, unhealthy, List.copyOf(canaries));
  }

  /** With its progress deadline counted from now, if it has one and has begun. */
  private static Progress extended(Plan plan, Progress group) {
    return group.progressDeadline().isZero() || group.tally().placed() == 0
        ? group
        : group.with(plan.now().plus(group.progressDeadline()), group.tally());
  }

  private static Optional<Instant> deadline(Plan plan, Progress group) {
    Instant earliest = plan.planner().upSince().plus(group.progressDeadline());
    return Optional.ofNullable(group.requireProgressBy())
        .filter(_ -> !isHealthy(group))
        .map(time -> time.isBefore(earliest) ? earliest : time);
  }

  private static String describe(Map<String, Progress> groups) {
    List<Progress> waiting = groups.values().stream().filter(Progress::awaitsPromotion).toList();
    if (waiting.isEmpty()) {
      return "Rolling out";
    }
    return waiting.stream().allMatch(Progress::autoPromote)
        ? "The canaries will be promoted once they are healthy"
        : "The canaries need manual promotion";
  }
}
