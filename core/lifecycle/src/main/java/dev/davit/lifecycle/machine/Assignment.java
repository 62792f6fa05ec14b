package dev.davit.lifecycle.machine;

import dev.davit.api.Allocation;
import dev.davit.api.AssignedDevice;
import dev.davit.api.AssignedPort;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.jobspec.UpdatePolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What this node was asked to run.
 *
 * @param cores by task
 * @param neededHooks by task
 * @param deploymentId the deployment that wants a verdict on its health; else empty
 * @param isMigrant whether a drain wants such a verdict
 */
public record Assignment(
    String id,
    String name,
    int index,
    Job job,
    long jobVersion,
    String groupName,
    List<AssignedPort> ports,
    Map<String, List<Integer>> cores,
    List<AssignedDevice> devices,
    Map<String, Set<String>> neededHooks,
    Duration maxKillTimeout,
    String deploymentId,
    boolean isCanary,
    String previousId,
    String previousNodeId,
    boolean isMigrant)
    implements Allocation {

  @Override
  public Group group() {
    return job.group(groupName).orElseThrow();
  }

  public Task task(String taskName) {
    return group().task(taskName).orElseThrow();
  }

  /** A {@code migrate} block judges health by the same attributes as an {@code update} block. */
  UpdatePolicy healthPolicy() {
    return deploymentId.isEmpty()
        ? new UpdatePolicy(group().data().block("migrate"))
        : UpdatePolicy.of(group());
  }

  public Duration killTimeout(Task task) {
    return Collections.min(List.of(task.killTimeout(), maxKillTimeout));
  }

  /** The hooks that a task needs; for {@link Work#ALLOCATION}, those that any task does. */
  public Set<String> hooksNeededBy(String scope) {
    return scope.equals(Work.ALLOCATION)
        ? neededHooks.values().stream().flatMap(Set::stream).collect(Collectors.toSet())
        : neededHooks.getOrDefault(scope, Set.of());
  }

  public Assignment withJob(Job same) {
    return new Assignment(
        id,
        name,
        index,
        same,
        jobVersion,
        groupName,
        ports,
        cores,
        devices,
        neededHooks,
        maxKillTimeout,
        deploymentId,
        isCanary,
        previousId,
        previousNodeId,
        isMigrant);
  }
}
