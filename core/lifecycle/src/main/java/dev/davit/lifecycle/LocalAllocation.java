package dev.davit.lifecycle;

import dev.davit.api.Allocation;
import dev.davit.api.Signal;
import dev.davit.api.driver.Command;
import dev.davit.api.driver.Execution;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Usage;
import dev.davit.api.files.Directory;
import dev.davit.store.AllocationStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One allocation on this node. Where a method takes a task, an empty name means every task. */
public interface LocalAllocation {
  Allocation allocation();

  /** As of now, so perhaps ahead of the store. */
  AllocationStatus status();

  Directory directory();

  /** Empty if the task's output is not collected, or not yet. */
  Optional<LogTarget> logs(String task);

  /**
   * A call into a plugin that is under way, or that has failed and will be tried again.
   *
   * @param task empty for an allocation hook
   * @param bundle empty for a failed call, whose plugin may be gone
   * @param began for a failed call, when it first failed
   * @param error why it last failed; empty while it is under way
   */
  record Activity(
      String task, String plugin, String phase, String bundle, Instant began, String error) {
    public boolean hasFailed() {
      return !error.isEmpty();
    }
  }

  /** What its hooks and drivers are doing right now. */
  List<Activity> activities();

  /** Returns once the driver has sent it. */
  void signal(String task, Signal signal) throws RefusedException, InterruptedException;

  /** Starts a command inside one running task, which must be named. The caller closes it. */
  Execution exec(String task, Command command) throws RefusedException, InterruptedException;

  /** Asks for running tasks to be restarted, at the cost of no restart attempt. */
  void restart(String task) throws RefusedException;

  /** What its running tasks use, by task. */
  Map<String, Usage> usage() throws InterruptedException;

  /** Kills its tasks now, cutting short every delay and timeout. For a user who cannot wait. */
  void hurry();

  /** Completes once its record was deleted from the store and nothing of it is left here. */
  CompletableFuture<Void> removed();

  /** Stops it if it has not ended, and removes it from the node with its folder. Only enqueues. */
  void remove();
}
