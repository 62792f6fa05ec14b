package dev.davit.cli.remote;

import dev.davit.launcher.Causes;

/** Ends a command with this message and no stack trace. */
public final class CommandException extends RuntimeException {
  public CommandException(String message) {
    super(message);
  }

  public CommandException(String message, Throwable cause) {
    super(message + ": " + Causes.describe(cause), cause);
  }
}
