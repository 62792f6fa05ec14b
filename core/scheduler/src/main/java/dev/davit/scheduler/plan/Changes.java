package dev.davit.scheduler.plan;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells a change that running tasks can follow from one that replaces their allocation. A field
 * that is not named here replaces it.
 */
public final class Changes {
  private static final List<String> ANYWHERE =
      List.of(
          "constraint",
          "affinity",
          "spread",
          "reschedule",
          "update",
          "migrate",
          "scaling",
          "meta",
          "shutdown_delay");
  private static final List<String> OF_JOB =
      List.of("group", "name", "priority", "datacenters", "node_pool", "all_at_once", "ui");
  private static final List<String> OF_GROUP =
      List.of(
          "task",
          "count",
          "restart",
          "service",
          "disconnect",
          "max_client_disconnect",
          "stop_after_client_disconnect",
          "prevent_reschedule_on_lost");
  private static final List<String> OF_TASK =
      List.of("restart", "service", "logs", "kill_timeout", "kill_signal", "leader", "action");

  private Changes() {}

  static boolean replaceGroup(Job before, Job after, String name) {
    return !before
        .group(name)
        .map(group -> essence(before, group))
        .equals(after.group(name).map(group -> essence(after, group)));
  }

  /** Whether a change to one task's own block is enough to replace its allocation. */
  public static boolean replaceTask(Task before, Task after) {
    return !essence(before, Map.of()).equals(essence(after, Map.of()));
  }

  private static List<Object> essence(Job job, Group group) {
    Map<String, String> meta = new HashMap<>(job.meta());
    meta.putAll(group.meta());
    Map<String, List<Object>> tasks = new HashMap<>();
    group.tasks().forEach(task -> tasks.put(task.name(), essence(task, meta)));
    List<Data> proxies =
        group.data().blocks("service").stream()
            .filter(service -> service.has("connect"))
            .map(
                service ->
                    service
                        .block("connect")
                        .with("name", service.text("name"))
                        .with("port", service.text("port")))
            .toList();
    return List.of(without(job.data(), OF_JOB), without(group.data(), OF_GROUP), tasks, proxies);
  }

  private static List<Object> essence(Task task, Map<String, String> inherited) {
    Map<String, String> meta = new HashMap<>(inherited);
    meta.putAll(task.meta());
    return List.of(
        without(task.data(), OF_TASK),
        meta,
        task.data().block("logs").flag("disabled"),
        task.restart().data().flag("render_templates"));
  }

  private static Data without(Data block, List<String> more) {
    Data.Builder rest = block.toBuilder();
    ANYWHERE.forEach(key -> rest.put(key, null));
    more.forEach(key -> rest.put(key, null));
    return rest.build();
  }
}
