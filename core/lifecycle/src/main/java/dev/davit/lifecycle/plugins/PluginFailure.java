package dev.davit.lifecycle.plugins;

import dev.davit.api.PluginException;
import dev.davit.lifecycle.machine.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A plugin's error as plain text. The original is dropped, since its class and stack trace would
 * keep the plugin's bundle in memory.
 */
public final class PluginFailure extends Exception {
  private static final int LONGEST_MESSAGE = 2000;

  private final Failure.Severity severity;
  private final @Nullable String eventType;

  public PluginFailure(String message) {
    this(message, Failure.Severity.FATAL, null);
  }

  PluginFailure(String message, Failure.Severity severity, @Nullable String eventType) {
    super(
        message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) : message,
        null,
        false,
        false);
    this.severity = severity;
    this.eventType = eventType;
  }

  /** A deliberate error keeps its words; anything else is blamed on the bundle. */
  static PluginFailure of(Throwable error, String bundle) {
    if (error instanceof PluginException deliberate) {
      Failure.Severity severity =
          deliberate.isRecoverable() ? Failure.Severity.RECOVERABLE : Failure.Severity.FATAL;
      return new PluginFailure(
          String.valueOf(deliberate.getMessage()),
          deliberate.killsTask() ? Failure.Severity.KILLS_TASK : severity,
          deliberate.eventType().orElse(null));
    }
    return new PluginFailure(error + " (in bundle " + bundle + ")");
  }

  public static PluginFailure asEvent(String eventType, String message) {
    return new PluginFailure(message, Failure.Severity.FATAL, eventType);
  }

  /** Says whose failure it is, unless it has an event of its own. */
  public PluginFailure by(String plugin) {
    return eventType == null
        ? new PluginFailure(plugin + ": " + getMessage(), severity, null)
        : this;
  }

  /** For another plugin, which made the call. */
  PluginException toException() {
    return switch (severity) {
      case RECOVERABLE -> PluginException.recoverable(getMessage());
      case FATAL -> PluginException.fatal(getMessage());
      case KILLS_TASK -> PluginException.killTask(getMessage());
    };
  }

  public Failure toFailure(String defaultEventType) {
    return new Failure(eventType == null ? defaultEventType : eventType, getMessage(), severity);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
