package dev.davit.api.driver;

import dev.davit.api.Plugin;
import dev.davit.api.PluginException;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Runs tasks outside the JVM, where they outlive this object and the agent.
 *
 * <p>Each start of a task is an {@link Attempt}, whose id is durable before {@link #launch} is
 * called. Any later call may reach another instance, after its {@link #recover}. Calls run
 * concurrently, for one attempt too, and all but {@code launch} and {@code exec} may be repeated.
 *
 * <p>{@link #await} gets a virtual thread. Every other call gets a platform thread, may block, and
 * has the deadline of a {@link Plugin} unless it is {@link #launch}. A swap interrupts them all.
 */
@ConsumerType
public interface Driver extends Plugin {
  default Set<Capability> capabilities() {
    return Set.of();
  }

  /**
   * Starts the task; called at most once for an attempt id. It has no deadline. {@link #destroy}
   * follows even if it throws. With {@link Capability#REMOTE}, a second node may launch an attempt
   * that its {@link #recover} did not find, and the two calls must start one task between them.
   *
   * @return the handle: whatever later calls need beside the id
   */
  Data launch(Launch launch) throws Exception;

  /**
   * Finds an attempt that another instance may have launched. Its handle is empty if that launch
   * was cut short. When in doubt, throw: the call is retried, and the task left alone.
   *
   * @return the handle of a task that runs or has ended; or nothing, if it is certain that the task
   *     left no result, does not run, and never will
   */
  Optional<Data> recover(Attempt attempt) throws Exception;

  /**
   * Blocks, on a virtual thread, until the task and all that it started have ended and its output
   * is stored. It gives the same answer until {@link #destroy}. An exception is retried.
   */
  Exit await(Attempt attempt) throws Exception;

  /**
   * Sends the signal and sees that the task is killed if it still runs after the timeout. Need not
   * wait for the end, and does nothing to a task that is stopping or has ended.
   */
  void stop(Attempt attempt, Signal signal, Duration timeout) throws Exception;

  /** Removes all that is left of an attempt, killing it if need be. Harmless for an unknown one. */
  void destroy(Attempt attempt) throws Exception;

  /** The signal for a task that sets no {@code kill_signal}. */
  default Signal stopSignal() {
    return Signal.INT;
  }

  /** Needs {@link Capability#SIGNALS}. */
  default void signal(Attempt attempt, Signal signal) throws Exception {
    throw PluginException.fatal("the " + name() + " driver cannot send signals");
  }

  /**
   * Starts a command inside the running task, at most once. Whatever it starts ends with the task.
   * The caller closes it, at the latest before {@link #detach}. Needs {@link Capability#EXEC}.
   */
  default Execution exec(Attempt attempt, Command command) throws Exception {
    throw PluginException.fatal("the " + name() + " driver cannot run commands inside a task");
  }

  /**
   * The running task's own address, if it has one. It is asked for as soon as {@link #launch} has
   * returned, and perhaps of a later instance, so the handle is a good place for it.
   */
  default Optional<TaskAddress> address(Attempt attempt) throws Exception {
    return Optional.empty();
  }

  /** The running task's counters at this moment. */
  default Usage usage(Attempt attempt) throws Exception {
    return Usage.NONE;
  }
}
