package dev.davit.api.hook;

import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Usage;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Wraps one task, through all its restarts.
 *
 * <p>Threads, deadlines and swaps are as for any {@link Hook}. The core keeps what {@link
 * #prestart} gave, so a successor need not give it again.
 */
@ConsumerType
public interface TaskHook extends Hook {
  /**
   * Comes before every start, and may wait for as long as it must. The first error ends the phase;
   * see {@link dev.davit.api.PluginException} for what follows.
   */
  default Contribution prestart() throws Exception {
    return Contribution.NONE;
  }

  /** The driver has started the task. An error is reported, and the task goes on. */
  default void poststart() throws Exception {}

  /** Comes after every exit, whether a restart follows or not. */
  default void exited(Exit exit) throws Exception {}

  /**
   * The task will never start again. Runs even if prestart never did, and is retried until it
   * succeeds, so it must be harmless to repeat.
   */
  default void stop() throws Exception {}

  /** Adds to the driver's figures whenever someone asks for them, so that nothing has to poll. */
  default Usage measure(Usage usage) throws Exception {
    return usage;
  }
}
