package dev.davit.cli.remote;

import dev.davit.client.DavitException;
import java.net.ConnectException;

/** What a user can do about a call that has failed. */
public final class Advice {
  private Advice() {}

  /** The failure's message, and on a second line any advice. */
  public static String explain(DavitException failure) {
    return failure.getMessage() + advice(failure);
  }

  private static String advice(DavitException failure) {
    // Some things are refused whatever the token, such as a task's secrets.
    if (failure.isForbidden() && String.valueOf(failure.getMessage()).contains("token")) {
      return "\nSet DAVIT_TOKEN to a token that may do this, or name a local agent's folder with -data-dir.";
    }
    return failure.getCause() instanceof ConnectException
        ? "\nStart one with 'davit agent', or name another with DAVIT_ADDR or -data-dir."
        : "";
  }
}
