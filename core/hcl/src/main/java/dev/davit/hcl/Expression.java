package dev.davit.hcl;

/** An expression as written. {@link Hcl#value} and {@link Hcl#type} give it a meaning. */
public interface Expression {
  Range range();
}
