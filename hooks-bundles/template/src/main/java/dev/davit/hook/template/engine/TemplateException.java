package dev.davit.hook.template.engine;

/** A template does not parse, or cannot be rendered. It never quotes a computed value. */
public final class TemplateException extends Exception {
  private final int line;

  TemplateException(int line, String problem) {
    super("line " + line + ": " + problem, null, false, false);
    this.line = line;
  }

  public static TemplateException undefined(int line, String function) {
    return new TemplateException(line, "the function \"" + function + "\" is not defined");
  }

  /** Counted from 1. */
  public int line() {
    return line;
  }
}
