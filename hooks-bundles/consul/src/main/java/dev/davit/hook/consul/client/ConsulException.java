package dev.davit.hook.consul.client;

import dev.davit.api.PluginException;

/** Consul refused a call, or could not be reached. The message is for the user. */
public final class ConsulException extends Exception {
  private final int status;

  ConsulException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** Zero if no answer came. */
  public int status() {
    return status;
  }

  public boolean isAway() {
    return status == 0;
  }

  public boolean says(String words) {
    return reason().contains(words);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public PluginException recoverable() {
    return PluginException.recoverable(reason());
  }
}
