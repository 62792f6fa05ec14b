package dev.davit.api.hook;

import dev.davit.api.Allocation;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes an {@link AllocationHook} for each allocation that it applies to.
 *
 * <p>Threads, deadlines and swaps are as for any {@link HookFactory}.
 */
@ConsumerType
public interface AllocationHookFactory extends HookFactory {
  /**
   * Asked before prerun and at each update. Once it has applied, it stays with the allocation. If
   * its descriptor serves parts of a job, it is asked only if one of the tasks needs the hook.
   */
  default boolean appliesTo(Allocation allocation) {
    return true;
  }

  /** Must have no side effects: it is called again after each swap. */
  AllocationHook create(AllocationContext context);
}
