package dev.davit.cli.job;

import dev.davit.cli.console.Formats;
import dev.davit.cli.remote.Choice;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.DurationFlag;
import dev.davit.cli.remote.WorkloadCommand;
import dev.davit.client.Allocation;
import dev.davit.client.Group;
import dev.davit.client.Job;
import dev.davit.client.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(description = "Restart a job's tasks, some allocations at a time.")
public final class JobRestartCommand extends WorkloadCommand {
  @Parameters(index = "0", paramLabel = "JOB", description = "An id, or the start of one.")
  String id = "";

  @Option(names = "-group", paramLabel = "NAME", description = "Only this group. Repeatable.")
  Set<String> groups = new LinkedHashSet<>();

  @Option(names = "-task", paramLabel = "NAME", description = "Only this task. Repeatable.")
  Set<String> tasks = new LinkedHashSet<>();

  @Option(
      names = "-all-tasks",
      description = "Also the tasks that have ended, in the order of their lifecycle.")
  boolean allTasks;

  @Option(
      names = "-reschedule",
      description = "Replace the allocations, and wait for the new ones to run.")
  boolean reschedule;

  @Option(
      names = "-batch-size",
      paramLabel = "N",
      description = "How many at a time, or what share, such as 25%%. 1 by default.")
  String batchSize = "1";

  @Option(
      names = "-batch-wait",
      paramLabel = "DURATION",
      description = "How long to wait between batches, or 'ask'.")
  String batchWait = "0";

  @Option(
      names = "-on-error",
      paramLabel = "ACTION",
      description = "'ask' whether to go on, which is the default, or 'fail'.")
  String onError = "ask";

  @Option(names = "-yes", description = "Answer every question with yes.")
  boolean yes;

  @Override
  protected int run() throws IOException, InterruptedException {
    checkFlags();
    Duration pause = pause();
    Job job = find().job(id);
    List<Allocation> targets = targets(job);
    if (targets.isEmpty()) {
      out().line("No allocation is running.");
      return OK;
    }
    int size = batchSize(targets.size());
    Restarter restarter = new Restarter(clientFor(job), job, tables(), out());
    int failures = 0;
    for (int start = 0; start < targets.size(); start += size) {
      if (start > 0) {
        if (batchWait.equals("ask") && !yes && !console().confirm("Go on with the next batch?")) {
          throw new CommandException("stopped after " + Formats.count(start, "allocation"));
        }
        Thread.sleep(pause);
      }
      List<Allocation> batch = targets.subList(start, Math.min(targets.size(), start + size));
      List<String> errors = restarter.each(batch, one -> restart(restarter, one));
      errors.forEach(console()::complain);
      failures += errors.size();
      if (!errors.isEmpty()
          && start + size < targets.size()
          && (onError.equals("fail") || !(yes || console().confirm("Go on despite that?")))) {
        return FAILURE;
      }
    }
    out()
        .line(
            "Restarted ",
            targets.size() - failures,
            " of ",
            Formats.count(targets.size(), "allocation"),
            ".");
    return failures == 0 ? OK : FAILURE;
  }

  private void restart(Restarter restarter, Allocation allocation) {
    if (reschedule) {
      restarter.replace(allocation);
    } else {
      restarter.restart(allocation, tasks, allTasks);
    }
  }

  private void checkFlags() {
    if (!tasks.isEmpty() && (allTasks || reschedule)) {
      throw new CommandException("-task goes with neither -all-tasks nor -reschedule");
    } else if (!batchSize.matches("[1-9][0-9]{0,6}%?")) {
      throw new CommandException("-batch-size must be a number from 1, or a share such as 25%");
    } else if (!Set.of("ask", "fail").contains(onError)) {
      throw new CommandException("-on-error must be ask or fail");
    }
  }

  private Duration pause() {
    try {
      return batchWait.equals("ask") ? Duration.ZERO : new DurationFlag().convert(batchWait);
    } catch (TypeConversionException e) {
      throw new CommandException("-batch-wait is wrong", e);
    }
  }

  private int batchSize(int total) {
    long number = Long.parseLong(batchSize.replace("%", ""));
    return (int)
        Math.min(total, batchSize.endsWith("%") ? Math.ceilDiv(number * total, 100) : number);
  }

  private List<Allocation> targets(Job job) {
    if (reschedule && job.type().equals("sysbatch")) {
      throw new CommandException("the allocations of a sysbatch job are not replaced");
    }
    groups.forEach(
        group -> Choice.of("group", group, job.groups().stream().map(Group::name).toList()));
    List<String> known =
        job.groups().stream()
            .filter(group -> groups.isEmpty() || groups.contains(group.name()))
            .flatMap(group -> group.tasks().stream())
            .map(Task::name)
            .distinct()
            .toList();
    tasks.forEach(task -> Choice.of("task", task, known));
    return clientFor(job).jobs().allocations(job.id()).stream()
        .filter(one -> !one.hasEnded() && one.desiredStatus().equals("run"))
        .filter(one -> groups.isEmpty() || groups.contains(one.group()))
        .filter(one -> tasks.isEmpty() || tasks.stream().anyMatch(one.tasks()::containsKey))
        .sorted(Comparator.comparing(Allocation::name))
        .toList();
  }
}
