package dev.davit.scheduler.plan;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import java.util.List;
import java.util.Optional;

/** Tells a change to a job that only concerns the scheduler from one that its tasks would see. */
final class Differences {
  private static final List<String> SCHEDULING =
      List.of("constraint", "affinity", "spread", "reschedule", "update", "migrate", "scaling");
  private static final List<String> OF_JOB =
      List.of("group", "priority", "datacenters", "node_pool", "all_at_once", "ui");

  private Differences() {}

  static boolean reachTasks(Job before, Job after, String group) {
    return !essence(before).equals(essence(after))
        || !essence(before, group).equals(essence(after, group));
  }

  private static Data essence(Job job) {
    return without(job.data(), OF_JOB);
  }

  private static Optional<Data> essence(Job job, String name) {
    return job.group(name)
        .map(
            group ->
                without(group.data(), List.of("count"))
                    .with(
                        "task",
                        group.tasks().stream()
                            .map(task -> without(task.data(), List.of()))
                            .toList()));
  }

  private static Data without(Data block, List<String> more) {
    Data.Builder rest = block.toBuilder();
    SCHEDULING.forEach(key -> rest.put(key, null));
    more.forEach(key -> rest.put(key, null));
    return rest.build();
  }
}
