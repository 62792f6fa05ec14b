package dev.davit.api.hook;

import dev.davit.api.Allocation;
import dev.davit.api.job.Task;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes a {@link TaskHook} for each task that it applies to.
 *
 * <p>Threads, deadlines and swaps are as for any {@link HookFactory}.
 */
@ConsumerType
public interface TaskHookFactory extends HookFactory {
  /**
   * Asked before each start and at each update. Once it has applied, it stays with the task. If its
   * descriptor serves parts of a job, only the tasks that need the hook ask.
   */
  default boolean appliesTo(Allocation allocation, Task task) {
    return true;
  }

  /** Must have no side effects: it is called again after each swap. */
  TaskHook create(TaskContext context);
}
