package dev.davit.why;

/** A name fits nothing, or too much. The message is for the user. */
public final class NameException extends Exception {
  private final boolean ambiguous;

  NameException(String message, boolean ambiguous) {
    super(message);
    this.ambiguous = ambiguous;
  }

  public boolean isAmbiguous() {
    return ambiguous;
  }
}
