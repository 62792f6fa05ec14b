package dev.davit.lifecycle.runner;

import dev.davit.api.Allocation;
import dev.davit.api.Signal;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Usage;
import dev.davit.api.files.Directory;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.lifecycle.RefusedException;
import dev.davit.lifecycle.machine.Input;
import dev.davit.lifecycle.plugins.PluginFailure;
import dev.davit.store.AllocationStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What users can do to one allocation. */
record AllocationControls(AllocationRunner runner) implements LocalAllocation {
  @Override
  public Allocation allocation() {
    return runner.assignment();
  }

  @Override
  public AllocationStatus status() {
    return runner.statusOf(runner.state());
  }

  @Override
  public Directory directory() {
    return runner.directory();
  }

  @Override
  public Optional<LogTarget> logs(String task) {
    return runner.state().tasks().containsKey(task)
        ? runner.task(task).shared(LogTarget.KEY)
        : Optional.empty();
  }

  @Override
  public List<Activity> activities() {
    return runner.scopes().flatMap(Scope::activities).toList();
  }

  @Override
  public void signal(String task, Signal signal) throws RefusedException, InterruptedException {
    for (TaskScope scope : running(task)) {
      try {
        scope.signal(signal, "Requested by a user");
      } catch (PluginFailure failure) {
        throw new RefusedException(failure.getMessage());
      }
    }
  }

  @Override
  public Execution exec(String task, Command command)
      throws RefusedException, InterruptedException {
    if (task.isEmpty()) {
      throw new RefusedException("a command needs the name of a task");
    }
    try {
      return running(task).getFirst().driver().exec(command);
    } catch (PluginFailure failure) {
      throw new RefusedException(failure.getMessage());
    }
  }

  @Override
  public void restart(String task) throws RefusedException {
    running(task).forEach(scope -> scope.post(new Input.Restart("Requested by a user", false)));
  }

  @Override
  public Map<String, Usage> usage() throws InterruptedException {
    Map<String, Usage> usage = new LinkedHashMap<>();
    for (TaskScope task : runningTasks().toList()) {
      usage.put(task.name(), task.measure());
    }
    return usage;
  }

  @Override
  public void hurry() {
    runner.post(new Input.Hurry());
  }

  @Override
  public CompletableFuture<Void> removed() {
    return runner.removed();
  }

  private List<TaskScope> running(String task) throws RefusedException {
    if (!task.isEmpty() && !runner.state().tasks().containsKey(task)) {
      throw new RefusedException("the allocation has no task \"" + task + "\"");
    }
    List<TaskScope> found =
        runningTasks().filter(scope -> task.isEmpty() || scope.name().equals(task)).toList();
    if (found.isEmpty()) {
      throw new RefusedException(
          task.isEmpty() ? "no task is running" : "task \"" + task + "\" is not running");
    }
    return found;
  }

  private Stream<TaskScope> runningTasks() {
    return runner.state().tasks().entrySet().stream()
        .filter(task -> task.getValue().running())
        .map(task -> runner.task(task.getKey()));
  }

  @Override
  public void remove() {
    runner.remove();
  }
}
