package dev.davit.client;

import org.jspecify.annotations.Nullable;

/** A call failed. The message is fit to show, but may quote whatever the agent sent. */
public class DavitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  DavitException(int status, String message) {
    super(message);
    this.status = status;
  }

  DavitException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = 0;
  }

  /**
   * The HTTP status with which the agent refused the call. It is 0 for any other failure, after
   * which a write may or may not have been made.
   */
  public int status() {
    return status;
  }

  /** Whether the agent knows no such job, allocation or other thing. */
  public boolean isNotFound() {
    return status == 404;
  }

  /** Whether the token is missing, unknown, or not allowed to do this. */
  public boolean isForbidden() {
    return status == 401 || status == 403;
  }
}
