package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Table;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.Job;
import dev.davit.client.JobSummary;
import dev.davit.client.Jobs;
import dev.davit.client.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a job stands. The client is one for its namespace. */
public record JobReport(DavitClient client, Job job, Tables tables, Output out) {
  /** In the shape of Nomad's {@code job status -json}. */
  Json json(boolean allAllocations) {
    Jobs jobs = client.jobs();
    Json status =
        Json.object()
            .with("Summary", jobs.summary(job.id()).json())
            .with(
                "Allocations", allocations(allAllocations).stream().map(Allocation::json).toList())
            .with(
                "LatestDeployment",
                jobs.latestDeployment(job.id()).map(Deployment::json).orElse(null))
            .with(
                "Evaluations", jobs.evaluations(job.id()).stream().map(Evaluation::json).toList());
    return Json.of(List.of(status));
  }

  List<Allocation> allocations(boolean all) {
    return client.get("job", job.id(), "allocations").query("all", all).json().items().stream()
        .map(Allocation::new)
        .toList();
  }

  void showFields() {
    out.table(
        Table.ofFields()
            .row("ID", job.id())
            .row("Name", job.name())
            .row("Submit Date", Formats.time(job.submitTime()))
            .row("Type", job.type())
            .row("Priority", job.priority())
            .row("Datacenters", String.join(",", job.datacenters()))
            .row("Namespace", job.namespace())
            .row("Node Pool", job.nodePool())
            .row("Version", job.version())
            .row("Status", Tables.status(job))
            .row("Periodic", job.isPeriodic())
            .row("Parameterized", job.isParameterized()));
  }

  public void show(boolean withEvaluations, boolean allAllocations) {
    showFields();
    JobSummary summary = client.jobs().summary(job.id());
    if (job.isPeriodic() || job.isParameterized()) {
      showLaunches(summary);
      return;
    }
    Table groups =
        Table.of(
            "Task Group", "Queued", "Starting", "Running", "Failed", "Complete", "Lost", "Unknown");
    int queued = 0;
    for (Map.Entry<String, JobSummary.Counts> group : summary.groups().entrySet()) {
      JobSummary.Counts counts = group.getValue();
      queued += counts.queued();
      groups.row(
          group.getKey(),
          counts.queued(),
          counts.starting(),
          counts.running(),
          counts.failed(),
          counts.complete(),
          counts.lost(),
          counts.unknown());
    }
    out.heading("Summary");
    out.table(groups);

    List<Allocation> allocations = allocations(allAllocations);
    // A system job queues nothing for the nodes that its constraints rule out.
    boolean waits = !job.isStopped() && (queued > 0 || allocations.isEmpty());
    if (withEvaluations || waits) {
      showEvaluations(withEvaluations, waits);
    }
    Optional<Deployment> deployment = client.jobs().latestDeployment(job.id());
    if (deployment.isPresent()) {
      out.heading("Latest Deployment");
      tables.show(deployment.get(), out);
    }
    out.heading("Allocations");
    out.table(tables.allocations(allocations), "No allocations placed");
  }

  private void showEvaluations(boolean list, boolean explain) {
    List<Evaluation> evaluations = client.jobs().evaluations(job.id());
    if (list) {
      out.heading("Evaluations");
      out.table(tables.evaluations(evaluations), "No evaluations");
    }
    Optional<Evaluation> latest =
        evaluations.stream()
            .filter(one -> !one.shortages().isEmpty())
            .max(Comparator.comparingLong(Evaluation::createIndex));
    if (explain && latest.isPresent()) {
      out.heading("Placement Failure");
      Tables.explain(latest.get().shortages(), out);
    }
  }

  private void showLaunches(JobSummary summary) {
    if (job.isPeriodic()) {
      Json periodic = job.json().get("Periodic");
      List<String> crons = new ArrayList<>(periodic.get("Specs").asTexts());
      crons.add(periodic.get("Spec").asText());
      crons.remove("");
      out.heading("Periodic Job");
      out.table(
          Table.ofFields()
              .row("Schedule", String.join("; ", crons))
              .row("Time Zone", periodic.get("TimeZone").asText())
              .row("Enabled", periodic.get("Enabled").asBoolean())
              .row("Prohibit Overlap", periodic.get("ProhibitOverlap").asBoolean()));
    }
    if (job.isParameterized()) {
      Json parameters = job.json().get("ParameterizedJob");
      out.heading("Parameterized Job");
      out.table(
          Table.ofFields()
              .row("Payload", parameters.get("Payload").asText())
              .row("Required Metadata", String.join(",", parameters.get("MetaRequired").asTexts()))
              .row(
                  "Optional Metadata", String.join(",", parameters.get("MetaOptional").asTexts())));
    }
    out.heading("Children Summary");
    out.table(
        Table.of("Pending", "Running", "Dead")
            .row(summary.pendingChildren(), summary.runningChildren(), summary.deadChildren()));
    Table children = Table.of("ID", "Status");
    client
        .jobs()
        .children(job.id())
        .forEach(child -> children.row(child.id(), Tables.status(child)));
    out.heading("Children");
    out.table(children, "None launched");
  }
}
