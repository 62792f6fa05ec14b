package dev.davit.api.driver;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Once;
import dev.davit.api.extension.Waits;
import java.time.Duration;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Supervises processes for other drivers, which reach it by extending {@link CommandDriver}.
 *
 * <p>Each method is as {@link Driver}'s, with the threads and repeats of an {@link Extension}. But
 * a successor is called with no {@code recover} before, and its handles are never migrated, so they
 * carry their own version. The launcher sweeps up the attempts that the node does not know. Unlike
 * other extensions it is called as soon as it has started, also while the agent boots.
 */
@ConsumerType
public interface ProcessLauncher extends Extension {
  /** Gives the reason why it starts nothing, once that differs from {@code seen}. Empty is none. */
  @Waits
  String awaitRefusal(String seen) throws Exception;

  /**
   * Starts the config's {@code command} with its {@code args}. A repeat starts no second process,
   * and neither does a call that was interrupted before {@link #recover} found nothing.
   */
  @Waits
  Data launch(Launch launch) throws Exception;

  Optional<Data> recover(Attempt attempt) throws Exception;

  @Waits
  Exit await(Attempt attempt) throws Exception;

  void stop(Attempt attempt, Signal signal, Duration timeout) throws Exception;

  void destroy(Attempt attempt) throws Exception;

  void signal(Attempt attempt, Signal signal) throws Exception;

  /** The launcher closes the command when it detaches, if the caller has not. */
  @Once
  Execution exec(Attempt attempt, Command command) throws Exception;

  Usage usage(Attempt attempt) throws Exception;
}
