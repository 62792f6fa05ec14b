package dev.davit.jobspec.check;

import dev.davit.api.job.Job;
import dev.davit.jobspec.codec.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What each type of job cannot have. */
final class TypeRules {
  private static final Map<String, List<String>> FORBIDDEN =
      Map.of(
          Job.BATCH, List.of("update", "migrate"),
          Job.SYSTEM, List.of("migrate", "reschedule", "affinity", "spread"),
          Job.SYSBATCH, List.of("update", "migrate", "reschedule"));

  private TypeRules() {}

  static void group(Node job, Node group, Report report) {
    String type = job.text("type");
    List<Node> owners = new ArrayList<>(List.of(job, group));
    owners.addAll(group.blocks("task"));
    for (String key : FORBIDDEN.getOrDefault(type, List.of())) {
      for (Node owner : owners) {
        report.errorIf(
            owner.has(key), owner, key, "A " + type + " job cannot have " + key + " blocks.");
      }
    }
    report.errorIf(
        type.equals(Job.SYSTEM) && group.number("count") > 1,
        group,
        "count",
        "A system job runs once on each node, so count cannot be more than 1.");
    Node disconnect = group.block("disconnect");
    report.errorIf(
        (type.equals(Job.SYSTEM) || type.equals(Job.SYSBATCH))
            && disconnect.number("stop_on_client_after") > 0,
        disconnect,
        "stop_on_client_after",
        "A " + type + " job cannot have stop_on_client_after.");
  }
}
