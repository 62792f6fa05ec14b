package dev.davit.cli.remote;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.cli.console.Table;
import dev.davit.client.Allocation;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.Job;
import dev.davit.client.Shortage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * The tables that several commands show. Their columns are in Nomad's order, for scripts' sake.
 *
 * @param verbose whether ids and times are whole
 * @param namespaces whether things of several namespaces are listed
 */
public record Tables(boolean verbose, boolean namespaces) {
  public String id(String id) {
    return verbose ? id : Formats.shortId(id);
  }

  public String when(Optional<Instant> time) {
    return verbose ? Formats.time(time) : Formats.ago(time);
  }

  public Table jobs(List<Job> jobs) {
    Table table = Table.of("ID", "Namespace", "Type", "Priority", "Status", "Submit Date");
    for (Job job : jobs) {
      String launches =
          job.isPeriodic() ? "/periodic" : job.isParameterized() ? "/parameterized" : "";
      table.row(
          job.id(),
          job.namespace(),
          job.type() + launches,
          job.priority(),
          status(job),
          Formats.time(job.submitTime()));
    }
    return table.keepColumn("Namespace", namespaces);
  }

  public static Style.Styled status(Job job) {
    return job.isStopped()
        ? Style.PLAIN.of(job.status() + " (stopped)")
        : Style.status(job.status());
  }

  public Table allocations(List<Allocation> allocations) {
    Table table =
        Table.of(
            "ID", "Node ID", "Task Group", "Version", "Desired", "Status", "Created", "Modified");
    for (Allocation one : newestFirst(allocations, Allocation::createIndex)) {
      table.row(
          id(one.id()),
          id(one.nodeId()),
          one.group(),
          one.jobVersion(),
          one.desiredStatus(),
          Style.status(one.status()),
          when(one.createTime()),
          when(one.modifyTime()));
    }
    return table;
  }

  public Table evaluations(List<Evaluation> evaluations) {
    Table table =
        Table.of(
            "ID",
            "Priority",
            "Triggered By",
            "Job ID",
            "Namespace",
            "Status",
            "Placement Failures");
    for (Evaluation one : newestFirst(evaluations, Evaluation::createIndex)) {
      table.row(
          id(one.id()),
          one.priority(),
          one.triggeredBy(),
          one.jobId(),
          one.namespace(),
          Style.status(one.status()),
          !one.shortages().isEmpty());
    }
    return table;
  }

  public Table deployments(List<Deployment> deployments) {
    Table table = Table.of("ID", "Job ID", "Namespace", "Job Version", "Status", "Description");
    for (Deployment one : newestFirst(deployments, Deployment::createIndex)) {
      table.row(
          id(one.id()),
          one.jobId(),
          one.namespace(),
          one.jobVersion(),
          Style.status(one.status()),
          one.statusDescription());
    }
    return table.keepColumn("Namespace", namespaces);
  }

  /** A deployment, and how far each of its groups is. */
  public void show(Deployment deployment, Output out) {
    out.table(
        Table.ofFields()
            .row("ID", id(deployment.id()))
            .row("Job ID", deployment.jobId())
            .row("Job Version", deployment.jobVersion())
            .row("Status", Style.status(deployment.status()))
            .row("Description", deployment.statusDescription()));
    out.heading("Deployed");
    out.table(progress(deployment));
  }

  Table progress(Deployment deployment) {
    Table table =
        Table.of(
            "Task Group",
            "Auto Revert",
            "Promoted",
            "Desired",
            "Canaries",
            "Placed",
            "Healthy",
            "Unhealthy",
            "Progress Deadline");
    boolean reverts = false;
    boolean canaries = false;
    for (Map.Entry<String, Deployment.Progress> entry : deployment.groups().entrySet()) {
      Deployment.Progress group = entry.getValue();
      reverts |= group.autoReverts();
      canaries |= group.canaries() > 0;
      table.row(
          entry.getKey(),
          group.autoReverts(),
          group.canaries() > 0 ? group.isPromoted() : "N/A",
          group.desired(),
          group.canaries(),
          group.placed(),
          group.healthy(),
          group.unhealthy(),
          Formats.time(group.deadline()));
    }
    return table
        .keepColumn("Auto Revert", reverts)
        .keepColumn("Promoted", canaries)
        .keepColumn("Canaries", canaries);
  }

  /** Names and values, by name. */
  public static Table entries(Map<String, String> entries) {
    Table table = Table.ofFields();
    new TreeMap<>(entries).forEach(table::row);
    return table;
  }

  /** Says why groups found no room. */
  public static void explain(Map<String, Shortage> shortages, Output out) {
    shortages.forEach(
        (group, shortage) -> {
          out.line(
              Style.YELLOW.of(
                  "Task Group \""
                      + group
                      + "\" (failed to place "
                      + Formats.count(shortage.count(), "allocation")
                      + "):"));
          if (shortage.nodesEvaluated() == 0) {
            out.line("  * No ready node is in the job's datacenters and node pool");
          }
          shortage
              .constraints()
              .forEach(
                  (constraint, nodes) ->
                      out.line(
                          "  * Constraint \"",
                          constraint,
                          "\" rules out ",
                          Formats.count(nodes, "node")));
          shortage
              .exhausted()
              .forEach(
                  (resource, nodes) ->
                      out.line(
                          "  * Dimension \"",
                          resource,
                          "\" is exhausted on ",
                          Formats.count(nodes, "node")));
        });
  }

  private static <T> List<T> newestFirst(List<T> items, ToLongFunction<T> createIndex) {
    List<T> sorted = new ArrayList<>(items);
    sorted.sort(
        (one, other) -> Long.compare(createIndex.applyAsLong(other), createIndex.applyAsLong(one)));
    return sorted;
  }
}
