package dev.davit.hook.csi;

import java.util.Set;

/** A call to a plugin that did not succeed, with gRPC's name for the reason. */
final class CallFailure extends Exception {
  static final String UNAVAILABLE = "UNAVAILABLE";
  static final String UNIMPLEMENTED = "UNIMPLEMENTED";
  private static final Set<String> PASSING =
      Set.of(UNAVAILABLE, "DEADLINE_EXCEEDED", "ABORTED", "RESOURCE_EXHAUSTED", "CANCELLED");
  private static final Set<String> REFUSALS =
      Set.of(
          "INVALID_ARGUMENT",
          "NOT_FOUND",
          "OUT_OF_RANGE",
          "PERMISSION_DENIED",
          "UNAUTHENTICATED",
          UNIMPLEMENTED);

  private final String code;

  CallFailure(String code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  String code() {
    return code;
  }

  boolean is(String other) {
    return code.equals(other);
  }

  /** Whether the same call may succeed later. */
  boolean mayPass() {
    return PASSING.contains(code);
  }

  boolean isBusyOrAway() {
    return is("ABORTED") || is(UNAVAILABLE);
  }

  /** Whether the plugin turned the call down, and so did nothing. */
  boolean isRefusal() {
    return REFUSALS.contains(code);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
