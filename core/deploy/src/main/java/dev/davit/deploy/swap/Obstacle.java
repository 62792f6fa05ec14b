package dev.davit.deploy.swap;

/** Why a change was not made. The message is for the operator. */
public final class Obstacle extends Exception {
  /** What could cure it. */
  public enum Kind {
    /** It needs a bundle that is not there. */
    MISSING,
    /** It does not fit beside what runs. */
    CONFLICT,
    /** It is at fault itself, so only a new file or new settings are worth another try. */
    FAULT
  }

  private final Kind kind;
  private final String culprit;

  Obstacle(Kind kind, String culprit, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
    this.culprit = culprit;
  }

  public Kind kind() {
    return kind;
  }

  /** The symbolic name of the bundle that it is about; empty if it is about all of a change. */
  public String culprit() {
    return culprit;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
