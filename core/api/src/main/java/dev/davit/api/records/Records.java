package dev.davit.api.records;

import dev.davit.api.PluginException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One plugin's records in the cluster's store, by key. Every node sees them, they outlive swaps and
 * restarts, and their values are encrypted on disk. They carry the plugin's {@link
 * dev.davit.api.Plugin#stateFormat}, and are migrated as they are read. A swap that fails does not
 * undo a commit, so a new version should make none from {@code start} or {@code resume}.
 *
 * <p>Safe for any thread. Reads come from memory. Each method fails recoverably while the store is
 * away.
 *
 * <p>{@link #commit} and {@link #awaitBeyond} block.
 */
@ProviderType
public interface Records {
  Optional<Entry> get(String key) throws PluginException;

  /** In the order of their keys. */
  List<Entry> withPrefix(String prefix) throws PluginException;

  /**
   * Makes all the changes or none, and returns once they are durable.
   *
   * @return false if an expectation did not hold
   */
  boolean commit(Changes changes) throws PluginException;

  /** Grows whenever a record changes, and perhaps at other times. Read it before the records. */
  long revision() throws PluginException;

  /** Gives the revision once it exceeds {@code seen}, or whatever it is after {@code longest}. */
  long awaitBeyond(long seen, Duration longest) throws PluginException, InterruptedException;
}
