package dev.davit.api.extension;

import dev.davit.api.Allocation;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Task;
import java.util.Optional;

/**
 * The task on whose behalf an extension is called. Valid only during that call.
 *
 * <p>Any thread may read it, without blocking. Keeping it would keep the caller's bundle in memory
 * after a swap.
 */
public final class Requester {
  private final TaskContext context;

  private Requester(TaskContext context) {
    this.context = context;
  }

  public static Requester of(TaskContext context) {
    return new Requester(context);
  }

  public Allocation allocation() {
    return context.allocation();
  }

  public Task task() {
    return context.task();
  }

  /** A value that a hook has set for the task or its allocation, such as a token. */
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return context.shared(key);
  }
}
