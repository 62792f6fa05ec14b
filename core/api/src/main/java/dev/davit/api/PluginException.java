package dev.davit.api;

import java.util.Optional;

/**
 * A failure with a message for the user, and what should follow from it. Any other exception from a
 * plugin counts as {@link #fatal}.
 *
 * <p>Any thread may throw it. It has no cause, so it keeps no plugin in memory. What a call throws
 * once a swap has cancelled it is ignored.
 */
public final class PluginException extends Exception {
  private final boolean recoverable;
  private final boolean killsTask;
  private final String eventType;

  private PluginException(String message, boolean recoverable, boolean killsTask, String type) {
    super(message);
    this.recoverable = recoverable;
    this.killsTask = killsTask;
    this.eventType = type;
  }

  /** Trying again will not help: the task fails. */
  public static PluginException fatal(String message) {
    return new PluginException(message, false, false, "");
  }

  /** Trying again may help: the restart policy decides. */
  public static PluginException recoverable(String message) {
    return new PluginException(message, true, false, "");
  }

  /** From a prestart hook: the task is killed as failed, with a "Killing" event. */
  public static PluginException killTask(String message) {
    return new PluginException(message, false, true, "");
  }

  /** The same failure, shown as an event of this type rather than as the general one. */
  public PluginException asEvent(String type) {
    return new PluginException(String.valueOf(getMessage()), recoverable, killsTask, type);
  }

  public boolean isRecoverable() {
    return recoverable;
  }

  public boolean killsTask() {
    return killsTask;
  }

  public Optional<String> eventType() {
    return Optional.of(eventType).filter(type -> !type.isEmpty());
  }
}
