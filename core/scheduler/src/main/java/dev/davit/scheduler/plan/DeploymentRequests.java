package dev.davit.scheduler.plan;

import dev.davit.scheduler.RejectedException;
import dev.davit.store.AllocationRecord;
import dev.davit.store.AllocationRecord.Rollout;
import dev.davit.store.Deployment;
import dev.davit.store.Deployment.Progress;
import dev.davit.store.Deployment.Status;
import dev.davit.store.Evaluation.Trigger;
import dev.davit.store.Health;
import dev.davit.store.JobKey;
import dev.davit.store.Table;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Plans what users ask of a deployment. */
public record DeploymentRequests(Planner planner) {
  private static final int MOST_VERDICTS = 100;

  public Plan promote(String id, Set<String> groups) {
    Plan plan = new Plan(planner);
    Deployment deployment = active(plan, id);
    Set<String> names = new TreeSet<>(groups.isEmpty() ? deployment.groups().keySet() : groups);
    for (String name : names) {
      Progress group = deployment.groups().get(name);
      if (group == null) {
        throw RejectedException.invalid("the deployment has no group \"" + name + "\"");
      }
      if (group.awaitsPromotion() && !Deployments.isHealthy(group)) {
        throw RejectedException.conflict(
            "only %d of the %d canaries of group \"%s\" are healthy"
                .formatted(group.tally().healthy(), group.desiredCanaries(), name));
      }
    }
    if (names.stream().noneMatch(deployment::awaitsPromotion)) {
      throw RejectedException.conflict("there are no canaries to promote");
    }
    Deployments.promote(plan, deployment, names);
    return evaluated(plan, deployment);
  }

  public Plan fail(String id) {
    Plan plan = new Plan(planner);
    Deployment deployment = active(plan, id);
    Deployments.fail(plan, deployment, "A user failed it", deployment.groups().values());
    return evaluated(plan, deployment);
  }

  public Plan pause(String id, boolean paused) {
    Plan plan = new Plan(planner);
    Deployment deployment = active(plan, id);
    if (paused) {
      plan.put(Table.DEPLOYMENTS, deployment.with(Status.PAUSED, "A user paused it", plan.now()));
    } else if (deployment.status() == Status.PAUSED) {
      Deployments.resume(plan, deployment);
    }
    return evaluated(plan, deployment);
  }

  public Plan setHealth(String id, Map<String, Boolean> verdicts) {
    if (verdicts.isEmpty() || verdicts.size() > MOST_VERDICTS) {
      throw RejectedException.invalid("name from 1 to " + MOST_VERDICTS + " allocations");
    }
    Plan plan = new Plan(planner);
    JobKey job = active(plan, id).job();
    Set<String> failing = new HashSet<>();
    verdicts.forEach(
        (allocationId, healthy) -> {
          AllocationRecord allocation =
              plan.find(Table.ALLOCATIONS, allocationId)
                  .filter(found -> found.rollout().deploymentId().equals(id))
                  .orElseThrow(
                      () ->
                          RejectedException.invalid(
                              "the deployment has no allocation \"" + allocationId + "\""));
          Health verdict = new Health(id, healthy, plan.now());
          plan.put(
              Table.ALLOCATIONS,
              allocation.with(new Rollout(id, allocation.rollout().canary(), verdict)));
          if (!healthy) {
            failing.add(allocation.group());
          }
        });
    Deployment deployment = Deployments.recount(plan, job, Map.of()).orElseThrow();
    if (!failing.isEmpty()) {
      Deployments.fail(
          plan,
          deployment,
          "A user found an allocation unhealthy",
          failing.stream().map(deployment.groups()::get).toList());
    }
    return evaluated(plan, deployment);
  }

  private static Deployment active(Plan plan, String id) {
    Deployment deployment =
        plan.find(Table.DEPLOYMENTS, id)
            .orElseThrow(() -> RejectedException.notFound("deployment", id));
    return Deployments.recount(plan, deployment.job(), Map.of())
        .filter(found -> found.id().equals(id))
        .orElseThrow(
            () ->
                RejectedException.conflict(
                    "the deployment has ended: "
                        + deployment.status().name().toLowerCase(Locale.ROOT)));
  }

  private static Plan evaluated(Plan plan, Deployment deployment) {
    // A revert has brought an evaluation of its own.
    if (plan.head(deployment.job()).version() == deployment.jobVersion()) {
      Versions.evaluate(plan, deployment.job(), Trigger.DEPLOYMENT_WATCHER);
    }
    return Planner.settled(plan, deployment.job());
  }
}
