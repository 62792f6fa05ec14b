package dev.davit.api.hook;

import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.files.Directory;
import dev.davit.api.job.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a {@link TaskHook} is given. Its restart, signal and fail requests only enqueue.
 *
 * <p>Its threads and its life are as for any {@link HookContext}. {@link #address}, {@link #exec}
 * and {@link #awaitSharing} block too. A request that has been made is carried out even if the hook
 * is then swapped.
 */
@ProviderType
public interface TaskContext extends HookContext {
  /** The task as last updated. */
  Task task();

  /** The folder with the task's name inside the allocation's. It may not exist yet. */
  Directory taskDirectory();

  /** Those of the task's driver; known from prestart on. */
  Set<Capability> driverCapabilities();

  /** Whether the driver has started the task and it has not been seen to end. */
  boolean isRunning();

  /**
   * The running task's own address, if its driver gives it one. It waits while the agent boots or
   * the driver is swapped, so do not call it from {@code resume}.
   */
  Optional<TaskAddress> address() throws InterruptedException, PluginException;

  /**
   * Runs a command inside the running task, with no input, and waits for it. The timeout or an
   * interrupt kills it. Needs {@link Capability#EXEC}.
   *
   * @throws PluginException if it cannot start, or the task's end or a driver swap cuts it short
   */
  CommandResult exec(List<String> command, Duration timeout)
      throws InterruptedException, PluginException;

  /**
   * Blocks until a value has been shared with this task since {@code seen}, which an earlier call
   * gave. For zero it returns at once. Read the values afterwards.
   */
  long awaitSharing(long seen) throws InterruptedException;

  /** Has every hook of the task updated, as after a new token. */
  void requestUpdate();

  /** Restarts a running task, using up no restart attempt. */
  void restart(String reason);

  /** Restarts a running task as if it had crashed, so the restart policy applies. */
  void restartAsFailure(String reason);

  void signal(Signal signal, String reason);

  /** Kills the task for good, as failed. */
  void fail(String reason);
}
