package dev.davit.scheduler.plan;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.jobspec.Jobs;
import dev.davit.scheduler.Diff;
import dev.davit.scheduler.Forecast;
import dev.davit.scheduler.RejectedException;
import dev.davit.scheduler.Scheduler.Scaling;
import dev.davit.scheduler.Scheduler.Submission;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Cause;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.JobVersion;
import dev.davit.store.ScalingHistory;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Plans what users ask of a job. {@link dev.davit.scheduler.Scheduler} says what each means. */
public record JobRequests(Planner planner) {
  private static final int MOST_SCALING_EVENTS = 20;

  public Plan register(Job job, Map<String, Map<String, Set<String>>> neededHooks, Submission how) {
    JobKey key = JobKey.of(job);
    Job admitted = admit(job);
    check(key, how.checkIndex());
    if (how.preserveCounts()) {
      for (Group group : latest(key).map(last -> last.job().groups()).orElse(List.of())) {
        admitted = withCount(admitted, group.name(), group.count());
      }
    }
    Plan plan = new Plan(planner);
    Versions.adopt(plan, admitted, false, neededHooks, Trigger.JOB_REGISTER);
    return Planner.settled(plan, key);
  }

  public Forecast forecast(Job job, Map<String, Map<String, Set<String>>> neededHooks) {
    JobKey key = JobKey.of(job);
    Job admitted = admit(job);
    JobVersion proposed = new JobVersion(admitted, 0, planner.now(), false, false, neededHooks);
    // Of a job that only launches others, what matters is how those would fare.
    Job runnable = new Job(admitted.data().with("periodic", null).with("parameterized", null));
    Plan plan = new Plan(planner, Integer.MAX_VALUE);
    Versions.adopt(
        plan,
        Launches.isParent(admitted) ? runnable : admitted,
        false,
        neededHooks,
        Trigger.JOB_REGISTER);
    Reconciliation outcome = Planner.settle(plan, key);
    return new Forecast(
        Diff.between(latest(key), proposed),
        outcome.updates(),
        outcome.unplaced(),
        modifyIndex(key),
        Launches.next(admitted, planner.now()));
  }

  public Plan stop(JobKey job) {
    Plan plan = new Plan(planner);
    latest(job)
        .ifPresent(
            last ->
                Versions.adopt(plan, last.job(), true, last.neededHooks(), Trigger.JOB_DEREGISTER));
    return Planner.settled(plan, job);
  }

  public Plan purge(JobKey job) {
    Plan plan = new Plan(planner);
    Leftovers.purge(plan, job);
    return plan.about(job);
  }

  public Plan revert(JobKey job, long version, OptionalLong onlyFrom) {
    JobRecord head = planner.require(job);
    long current = head.shown(head.version());
    if (onlyFrom.isPresent() && onlyFrom.getAsLong() != current) {
      throw RejectedException.conflict(
          "the job is at version %d, not at %d".formatted(current, onlyFrom.getAsLong()));
    }
    if (version == current) {
      throw RejectedException.invalid("version " + version + " is the job's current one");
    }
    JobVersion earlier = version(head, version);
    planner.partitions().admit(earlier.job());
    Plan plan = new Plan(planner);
    Versions.adopt(
        plan, earlier.job(), earlier.stopped(), earlier.neededHooks(), Trigger.JOB_REGISTER);
    return Planner.settled(plan, job);
  }

  public Plan markStable(JobKey job, long version, boolean stable) {
    Plan plan = new Plan(planner);
    plan.put(Table.JOB_VERSIONS, version(planner.require(job), version).withStable(stable));
    return plan;
  }

  public Plan scale(JobKey job, Scaling request) {
    JobRecord head = planner.require(job);
    check(job, request.checkIndex());
    Plan plan = new Plan(planner);
    JobVersion last = plan.latest(job);
    Group group =
        last.job()
            .group(request.group())
            .orElseThrow(
                () ->
                    RejectedException.invalid("the job has no group \"" + request.group() + "\""));
    if (request.count().isPresent()) {
      int count = request.count().get();
      planner.partitions().admit(last.job());
      checkScale(last.job(), group, count, request.error());
      if (Deployments.active(plan, job).isPresent()) {
        throw RejectedException.conflict(
            "the job cannot be scaled while it has an active deployment");
      }
      Versions.adopt(
          plan,
          withCount(last.job(), group.name(), count),
          last.stopped(),
          last.neededHooks(),
          Trigger.JOB_SCALING);
    }
    String evaluationId = plan.head(job).equals(head) ? "" : plan.head(job).evaluationId();
    ScalingHistory.Event event =
        new ScalingHistory.Event(
            group.name(),
            planner.now(),
            group.count(),
            request.count(),
            request.message(),
            request.error(),
            request.meta(),
            evaluationId);
    List<ScalingHistory.Event> earlier =
        plan.find(Table.SCALING, job.toString()).map(ScalingHistory::events).orElse(List.of());
    plan.put(
        Table.SCALING,
        new ScalingHistory(
            job,
            Stream.concat(Stream.of(event), earlier.stream()).limit(MOST_SCALING_EVENTS).toList()));
    return Planner.settled(plan, job);
  }

  public Plan evaluate(JobKey job, boolean reschedule) {
    Plan plan = new Plan(planner);
    Job spec = plan.latest(planner.require(job).key()).job();
    if (Launches.isParent(spec)) {
      throw RejectedException.invalid("a periodic or parameterized job has nothing to evaluate");
    }
    // No policy reschedules a system job, so any evaluation does.
    boolean forced = reschedule || spec.type().equals(Job.SYSTEM);
    Versions.evaluate(plan, job, forced ? Trigger.FORCED_RESCHEDULE : Trigger.JOB_REGISTER);
    return Planner.settled(plan, job);
  }

  public Plan stopAllocation(String id) {
    Plan plan = new Plan(planner);
    AllocationRecord allocation =
        plan.find(Table.ALLOCATIONS, id)
            .filter(
                found ->
                    plan.state()
                        .job(found.job())
                        .filter(head -> head.value().firstVersion() <= found.jobVersion())
                        .isPresent())
            .orElseThrow(() -> RejectedException.notFound("allocation", id));
    if (allocation.desired() == AllocationRecord.Desired.RUN
        && !plan.state().phaseOf(id).isTerminal()) {
      plan.put(Table.ALLOCATIONS, allocation.makingWay(Cause.OTHER, "a user stopped it"));
    }
    Versions.evaluate(plan, allocation.job(), Trigger.ALLOC_STOP);
    return Planner.settled(plan, allocation.job());
  }

  private Job admit(Job job) {
    planner.partitions().admit(job);
    Job before = latest(JobKey.of(job)).map(JobVersion::job).orElse(job);
    if (!kind(before).equals(kind(job))) {
      throw RejectedException.invalid(
          "a %s job cannot become a %s job: purge it first".formatted(kind(before), kind(job)));
    }
    return Launches.withOriginOf(before, job);
  }

  private static String kind(Job job) {
    return (job.isPeriodic() ? "periodic " : "")
        + (job.data().has("parameterized") ? "parameterized " : "")
        + job.type();
  }

  private void check(JobKey job, OptionalLong checkIndex) {
    long actual = modifyIndex(job);
    if (checkIndex.isEmpty() || checkIndex.getAsLong() == actual) {
      return;
    }
    throw RejectedException.conflict(
        "the check index is %d, but %s"
            .formatted(
                checkIndex.getAsLong(),
                actual == 0 ? "the job does not exist" : "the job has the modify index " + actual));
  }

  private static void checkScale(Job job, Group group, int count, boolean error) {
    Data policy = group.data().block("scaling");
    long others = job.groups().stream().mapToLong(Group::count).sum() - group.count();
    long least = policy.number("min");
    long most = job.runsOnEveryNode() ? 1 : Jobs.MOST_ALLOCATIONS - others;
    most = policy.has("max") ? Math.min(most, policy.number("max")) : most;
    if (error) {
      throw RejectedException.invalid("a report of an error cannot have a count");
    }
    if (count < least || count > most) {
      throw RejectedException.invalid(
          "the count of group \"%s\" must be from %d to %d".formatted(group.name(), least, most));
    }
  }

  private static Job withCount(Job job, String name, int count) {
    List<Data> groups =
        job.groups().stream()
            .map(
                group ->
                    group.name().equals(name) ? group.data().with("count", count) : group.data())
            .toList();
    return new Job(job.data().with("group", groups));
  }

  private long modifyIndex(JobKey job) {
    return planner.state().latestVersion(job).map(Stored::createIndex).orElse(0L);
  }

  private Optional<JobVersion> latest(JobKey job) {
    return planner.state().latestVersion(job).map(Stored::value);
  }

  private JobVersion version(JobRecord head, long shown) {
    return planner.state().versionsOf(head.key()).stream()
        .map(Stored::value)
        .filter(version -> head.shown(version.version()) == shown)
        .findFirst()
        .orElseThrow(() -> RejectedException.notFound("job version", Long.toString(shown)));
  }
}
