package dev.davit.hook.vault;

/** A call that did not succeed. Its message is for the user, and holds no secret. */
final class VaultException extends Exception {
  static final int BAD_REQUEST = 400;
  static final int FORBIDDEN = 403;
  static final int NOT_FOUND = 404;

  private static final int NO_ANSWER = 0;
  private static final int REPLICA_BEHIND = 412;
  private static final int TOO_MANY_REQUESTS = 429;

  private final int status;

  VaultException(int status, String message) {
    super(message);
    this.status = status;
  }

  static VaultException noAnswer(String message) {
    return new VaultException(NO_ANSWER, message);
  }

  boolean is(int wanted) {
    return status == wanted;
  }

  /** Whether Vault judged the request, rather than being unable to serve any. */
  boolean isRefusal() {
    return status >= BAD_REQUEST && status < TOO_MANY_REQUESTS && status != REPLICA_BEHIND;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
