package dev.davit.http.server;

import org.eclipse.jetty.http.HttpStatus;

/** Ends a call with a status and one plain message for its user. */
public final class ApiException extends RuntimeException {
  private final int status;

  ApiException(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  public static ApiException badRequest(String message) {
    return new ApiException(HttpStatus.BAD_REQUEST_400, message);
  }

  public static ApiException notFound(String kind, String id) {
    return notFound(kind + " not found: " + id);
  }

  public static ApiException notFound(String message) {
    return new ApiException(HttpStatus.NOT_FOUND_404, message);
  }

  /** The request is well formed, but cannot be met as things stand. */
  public static ApiException conflict(String message) {
    return new ApiException(HttpStatus.CONFLICT_409, message);
  }

  int status() {
    return status;
  }
}
