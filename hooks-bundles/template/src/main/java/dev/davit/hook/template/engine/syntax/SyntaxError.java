package dev.davit.hook.template.engine.syntax;

/** A mistake at an offset in a template's text. */
public final class SyntaxError extends RuntimeException {
  private final int offset;

  SyntaxError(int offset, String message) {
    super(message, null, false, false);
    this.offset = offset;
  }

  public int offset() {
    return offset;
  }
}
