package dev.davit.scheduler;

/** A request that the scheduler cannot meet, with a message for the user. */
public final class RejectedException extends IllegalArgumentException {
  private final Kind kind;

  /** Why not. */
  public enum Kind {
    /** It names something that does not exist. */
    NOT_FOUND,
    /** It is wrong in itself, or for its job. */
    INVALID,
    /** It does not fit how things stand now. */
    CONFLICT
  }

  private RejectedException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public static RejectedException notFound(String what, String name) {
    return new RejectedException(Kind.NOT_FOUND, what + " \"" + name + "\" not found");
  }

  public static RejectedException invalid(String message) {
    return new RejectedException(Kind.INVALID, message);
  }

  public static RejectedException conflict(String message) {
    return new RejectedException(Kind.CONFLICT, message);
  }

  public Kind kind() {
    return kind;
  }
}
