package dev.davit.api.http;

/**
 * Ends a call with a status and one plain message for its user.
 *
 * <p>Throw it on the handler's thread. It has no cause, so it keeps no plugin in memory.
 */
public final class ApiException extends RuntimeException {
  private final int status;

  private ApiException(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  public static ApiException of(int status, String message) {
    return new ApiException(status, message);
  }

  public static ApiException badRequest(String message) {
    return of(400, message);
  }

  public static ApiException denied(String reason) {
    return of(403, "Permission denied: " + reason);
  }

  public static ApiException notFound(String kind, String id) {
    return notFound(kind + " not found: " + id);
  }

  public static ApiException notFound(String message) {
    return of(404, message);
  }

  /** The request is well formed, but cannot be met as things stand. */
  public static ApiException conflict(String message) {
    return of(409, message);
  }

  /** The same request may succeed later. */
  public static ApiException unavailable(String message) {
    return of(503, message);
  }

  public int status() {
    return status;
  }
}
