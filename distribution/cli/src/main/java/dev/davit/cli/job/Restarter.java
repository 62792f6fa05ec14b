package dev.davit.cli.job;

import dev.davit.cli.console.Output;
import dev.davit.cli.remote.CommandException;
import dev.davit.cli.remote.Tables;
import dev.davit.client.Allocation;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Job;
import dev.davit.client.TaskState;
import dev.davit.client.Watch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Restarts or replaces a job's allocations, and waits until they run again. */
record Restarter(DavitClient client, Job job, Tables tables, Output out) {
  /** Acts on all at once, and gives what went wrong. */
  List<String> each(List<Allocation> batch, Consumer<Allocation> action) {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<CompletableFuture<Optional<String>>> outcomes =
          batch.stream()
              .map(one -> CompletableFuture.supplyAsync(() -> attempt(one, action), threads))
              .toList();
      return outcomes.stream().flatMap(outcome -> outcome.join().stream()).toList();
    }
  }

  private Optional<String> attempt(Allocation allocation, Consumer<Allocation> action) {
    try {
      action.accept(allocation);
      return Optional.empty();
    } catch (DavitException | CommandException e) {
      return Optional.of("allocation " + tables.id(allocation.id()) + ": " + e.getMessage());
    }
  }

  /** With no tasks named, those that run. */
  void restart(Allocation listed, Set<String> tasks, boolean allTasks) {
    out.line(
        "Restarting allocation \"", tables.id(listed.id()), "\" of group \"", listed.group(), "\"");
    Watch<Allocation> watch = client.allocations().watch(listed.id());
    Allocation started = watch.next();
    // One that is starting, or between two runs, has nothing to restart yet.
    while (started.status().equals("pending")) {
      started = watch.next();
    }
    Map<String, TaskState> before = new HashMap<>(started.tasks());
    if (allTasks) {
      client.allocations().restartAll(listed.id());
    } else if (tasks.isEmpty()) {
      client.allocations().restart(listed.id(), "");
    } else {
      before.keySet().retainAll(tasks);
      before.keySet().forEach(task -> client.allocations().restart(listed.id(), task));
    }
    before.values().removeIf(task -> !task.state().equals("running"));
    // The call only asks, and the next batch must not go down before this one is up.
    Allocation now = watch.next();
    while (!now.hasEnded() && !hasRestarted(before, now)) {
      now = watch.next();
    }
    if (now.status().equals("failed") || now.status().equals("lost")) {
      throw new CommandException("it is " + now.status());
    }
  }

  private static boolean hasRestarted(Map<String, TaskState> before, Allocation now) {
    return now.tasks().entrySet().stream()
        .allMatch(
            task -> {
              TaskState old = before.get(task.getKey());
              return old == null
                  || task.getValue().state().equals("dead")
                  || (task.getValue().state().equals("running")
                      && task.getValue().restarts() > old.restarts());
            });
  }

  void replace(Allocation old) {
    out.line("Replacing allocation \"", tables.id(old.id()), "\" of group \"", old.group(), "\"");
    Watch<List<Allocation>> watch = client.jobs().watchAllocations(job.id());
    Set<String> known = watch.next().stream().map(Allocation::id).collect(Collectors.toSet());
    client.allocations().stop(old.id());
    while (true) {
      Optional<Allocation> successor =
          watch.next().stream()
              .filter(one -> !known.contains(one.id()) && takesThePlaceOf(old, one))
              .findFirst();
      String status = successor.map(Allocation::status).orElse("pending");
      if (status.equals("running") || status.equals("complete")) {
        return;
      } else if (!status.equals("pending")) {
        throw new CommandException("its replacement is " + status);
      } else if (successor.isEmpty()
          && client.jobs().get(job.id()).modifyIndex() != job.modifyIndex()) {
        throw new CommandException("the job was changed or stopped meanwhile");
      }
    }
  }

  /** All allocations of a system job's group have one name. */
  private boolean takesThePlaceOf(Allocation old, Allocation other) {
    return other.name().equals(old.name())
        && (!job.type().equals("system") || other.nodeId().equals(old.nodeId()));
  }
}
