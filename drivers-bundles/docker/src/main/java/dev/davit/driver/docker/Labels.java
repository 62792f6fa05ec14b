package dev.davit.driver.docker;

import dev.davit.api.Allocation;
import dev.davit.api.Node;
import dev.davit.api.driver.Launch;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The labels and names by which a node tells its own containers from all others. */
record Labels(Node node) {
  static final String NODE = "dev.davit.node";
  static final String ALLOCATION = "dev.davit.allocation";

  /** Empty on the container that holds a group's network. */
  static final String ATTEMPT = "dev.davit.attempt";

  /** Tools that ship logs and metrics know containers by Nomad's labels. */
  private static final String NOMAD = "com.hashicorp.nomad.";

  /** As in Nomad. A name that had to be changed gets a number, lest two tasks share it. */
  static String nameOf(Launch launch) {
    String task = launch.task().name();
    String safe = task.replaceAll("[^\\w.-]", "_").replaceFirst("^[_.-]", "t$0");
    String number = safe.equals(task) ? "" : "-" + Integer.toHexString(task.hashCode());
    return safe + number + "-" + launch.allocation().id();
  }

  Map<String, String> of(String allocationId, String attemptId) {
    return Map.of(NODE, node.id(), ALLOCATION, allocationId, ATTEMPT, attemptId);
  }

  /** The job's own labels cannot override the others. */
  Map<String, String> of(Launch launch, List<String> extras) {
    Allocation allocation = launch.allocation();
    Map<String, String> labels = new TreeMap<>(launch.config().textMap("labels"));
    labels.put(NOMAD + "alloc_id", allocation.id());
    Map.of(
            "job_name", allocation.job().name(),
            "job_id", allocation.job().id(),
            "parent_job_id", allocation.job().parentId(),
            "task_group_name", allocation.group().name(),
            "task_name", launch.task().name(),
            "namespace", allocation.job().namespace(),
            "node_name", node.name(),
            "node_id", node.id())
        .forEach(
            (name, value) -> {
              if (!value.isEmpty() && extras.stream().anyMatch(glob -> matches(glob, name))) {
                labels.put(NOMAD + name, value);
              }
            });
    labels.putAll(of(allocation.id(), launch.attemptId()));
    return labels;
  }

  String nodeFilter() {
    return NODE + "=" + node.id();
  }

  private static boolean matches(String glob, String name) {
    return name.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q"));
  }
}
