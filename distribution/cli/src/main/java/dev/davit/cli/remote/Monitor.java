package dev.davit.cli.remote;

import dev.davit.cli.console.LiveBlock;
import dev.davit.cli.console.Output;
import dev.davit.cli.console.Style;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.Deployment;
import dev.davit.client.Evaluation;
import dev.davit.client.TaskEvent;
import dev.davit.client.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows what comes of a change as it happens, and gives the exit code that Nomad would. */
public final class Monitor {
  private static final int UNPLACED = 2;

  private static final Duration LOOK_FOR_WAITS_EVERY = Duration.ofSeconds(2);

  private final DavitClient client;
  private final Output out;
  private final Tables tables;

  Monitor(DavitClient client, Output out, Tables tables) {
    this.client = client;
    this.out = out;
    this.tables = tables;
  }

  public int evaluation(String id) {
    return exitCode(awaitEvaluation(id));
  }

  /** An evaluation, and then its deployment. */
  public int rollout(String evaluationId) {
    Evaluation evaluation = awaitEvaluation(evaluationId);
    if (!evaluation.deploymentId().isEmpty()
        && deployment(evaluation.deploymentId()) != ConsoleCommand.OK) {
      return ConsoleCommand.FAILURE;
    }
    return exitCode(evaluation);
  }

  private static int exitCode(Evaluation evaluation) {
    if (evaluation.status().equals("failed")) {
      return ConsoleCommand.FAILURE;
    }
    return evaluation.shortages().isEmpty() ? ConsoleCommand.OK : UNPLACED;
  }

  private Evaluation awaitEvaluation(String id) {
    Watch<Evaluation> watch = client.evaluations().watch(id);
    Evaluation evaluation = watch.next();
    // A blocked one may wait for ever, and has said all that it has to say.
    while (!evaluation.hasEnded() && !evaluation.status().equals("blocked")) {
      evaluation = watch.next();
    }
    out.line(
        title("Evaluation", id),
        " of job \"",
        evaluation.jobId(),
        "\" is ",
        Style.status(evaluation.status()));
    for (Allocation one : client.evaluations().allocations(id)) {
      String fate = one.desiredStatus().equals("run") ? "placed" : "to " + one.desiredStatus();
      out.line(
          "    Allocation \"",
          tables.id(one.id()),
          "\" ",
          fate,
          ": node \"",
          tables.id(one.nodeId()),
          "\", group \"",
          one.group(),
          "\"");
    }
    if (evaluation.status().equals("failed")) {
      out.lines(Style.RED, evaluation.statusDescription());
    }
    if (!evaluation.shortages().isEmpty()) {
      Tables.explain(evaluation.shortages(), out);
      out.line("What was not placed waits for room.");
    }
    return evaluation;
  }

  /** Follows a deployment to its end and, if that reverts the job, the way back too. */
  public int deployment(String id) {
    Deployment deployment = awaitDeployment(id);
    if (deployment.status().equals("failed")) {
      showFailures(deployment);
      if (deployment.groups().values().stream().anyMatch(Deployment.Progress::autoReverts)) {
        client
            .jobs()
            .latestDeployment(deployment.jobId())
            .filter(latest -> latest.jobVersion() == deployment.jobVersion() + 1)
            .ifPresent(rollback -> awaitDeployment(rollback.id()));
      }
    }
    return deployment.isSuccessful() ? ConsoleCommand.OK : ConsoleCommand.FAILURE;
  }

  private Deployment awaitDeployment(String id) {
    Watch<Deployment> watch = client.deployments().watch(id);
    LiveBlock block = new LiveBlock(out);
    Set<String> shown = Set.of();
    Set<String> waits = new HashSet<>();
    long looked = System.nanoTime();
    while (true) {
      Deployment deployment = watch.next(LOOK_FOR_WAITS_EVERY);
      if (System.nanoTime() - looked >= LOOK_FOR_WAITS_EVERY.toNanos()) {
        looked = System.nanoTime();
        if (showWaits(deployment, waits)) {
          block = new LiveBlock(out);
        }
      }
      List<Object> title =
          List.of(
              title("Deployment", id),
              " of version ",
              deployment.jobVersion(),
              " is ",
              Style.status(deployment.status()),
              ": ",
              deployment.statusDescription());
      if (out.isTerminal() && out.hasColour()) {
        block.draw(title, tables.progress(deployment));
      } else {
        shown = showChanges(deployment, title, shown);
      }
      if (deployment.hasEnded()) {
        return deployment;
      }
    }
  }

  /** Says once what hooks hold tasks back for, which may take the user to mend. True if it did. */
  private boolean showWaits(Deployment deployment, Set<String> shown) {
    List<String> fresh =
        client.jobs().allocations(deployment.jobId()).stream()
            .filter(one -> one.jobVersion() == deployment.jobVersion())
            .flatMap(one -> one.tasks().values().stream())
            .flatMap(task -> task.events().reversed().stream().limit(1))
            .filter(event -> event.type().equals("Waiting"))
            .map(TaskEvent::message)
            .filter(message -> !shown.contains(message))
            .distinct()
            .toList();
    shown.addAll(fresh);
    fresh.forEach(message -> out.lines(Style.YELLOW, "    A task waits: " + message));
    return !fresh.isEmpty();
  }

  /** For a log: only the lines that differ from the last time. */
  private Set<String> showChanges(Deployment deployment, List<Object> title, Set<String> shown) {
    List<String> lines = new ArrayList<>();
    deployment
        .groups()
        .forEach(
            (name, group) ->
                lines.add(
                    "    Group \""
                        + name
                        + "\": "
                        + group.healthy()
                        + " of "
                        + group.desired()
                        + " healthy, "
                        + group.placed()
                        + " placed, "
                        + group.unhealthy()
                        + " unhealthy"));
    lines.add(
        deployment.hasEnded() && !shown.isEmpty() ? lines.size() : 0,
        title.stream().map(Object::toString).collect(Collectors.joining()));
    lines.stream().filter(line -> !shown.contains(line)).forEach(out::line);
    return Set.copyOf(lines);
  }

  private void showFailures(Deployment deployment) {
    for (Allocation one : client.jobs().allocations(deployment.jobId())) {
      if (one.jobVersion() == deployment.jobVersion() && !one.healthy().orElse(true)) {
        out.line(
            "    Allocation \"",
            tables.id(one.id()),
            "\" is unhealthy; see: davit why ",
            tables.id(one.id()));
      }
    }
  }

  private Style.Styled title(String kind, String id) {
    return Style.BOLD.of("==> " + kind + " \"" + tables.id(id) + "\"");
  }
}
