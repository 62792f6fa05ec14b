package dev.davit.api.hook;

import dev.davit.api.job.Task;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Wraps all the tasks of one allocation.
 *
 * <p>Threads, deadlines and swaps are as for any {@link Hook}. Its calls may overlap those of the
 * tasks' hooks.
 */
@ConsumerType
public interface AllocationHook extends Hook {
  /**
   * Comes before any task, and again after a reboot. It may wait for as long as it must. An error
   * fails every task.
   */
  default void prerun() throws Exception {}

  /** A running task is about to be restarted on request. */
  default void preTaskRestart(Task task) throws Exception {}

  /** A task runs again, after a restart on request or by its policy. Precedes its poststart. */
  default void postTaskRestart(Task task) throws Exception {}

  /** Every task has ended. Runs even if prerun failed, and is retried until it succeeds. */
  default void postrun() throws Exception {}

  /** The allocation is being removed from the node. Retried until it succeeds. */
  default void destroy() throws Exception {}
}
