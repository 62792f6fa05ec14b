package dev.davit.api;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A driver, a factory of hooks, or a plugin that only serves others, published as an OSGi service.
 *
 * <p>Creating one must have no side effects: two versions can exist side by side, though only one
 * is started at a time. A swap or an agent restart detaches one instance and starts another, which
 * continues from saved {@link Data}. Calls come on the core's threads, may block, and are cancelled
 * by interruption.
 *
 * <p>Those are platform threads. Unless a method says otherwise, a call fails after 30 seconds, or
 * the agent's {@code plugin.call_timeout}. {@link #name} and {@link #stateFormat} are asked before
 * {@link #start} too. {@link #migrate} may come on any thread that reads old data.
 */
@ConsumerType
public interface Plugin {
  /** Its name in job files and settings. Only one plugin on a node can hold a name. */
  String name();

  /** Comes before any work. An instance that was detached may be started again. */
  default void start(PluginContext context) throws Exception {}

  /** Every task has been resumed, so whatever the node does not know of is a leftover. */
  default void recovered() throws Exception {}

  /** Lets go of threads and sockets. Tasks and the outside world stay as they are. */
  default void detach() throws Exception {}

  /** The version of the state and handles that it writes. It is never given newer ones. */
  default int stateFormat() {
    return 1;
  }

  /** Brings state or a handle that was written in an older format up to {@link #stateFormat}. */
  default Data migrate(int format, Data state) throws Exception {
    return state;
  }
}
