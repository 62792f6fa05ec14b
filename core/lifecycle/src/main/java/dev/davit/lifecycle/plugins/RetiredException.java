package dev.davit.lifecycle.plugins;

/** The plugin was detached before or during a call, which should be repeated on its successor. */
public final class RetiredException extends Exception {
  public RetiredException() {
    super("the plugin was detached", null, false, false);
  }
}
