package dev.davit.hcl;

/** Kept out of {@link Value}, whose initialization would otherwise wait on its own subclasses. */
interface ValueConstants {
  Value NULL = new Value.Null(Type.ANY);

  /** Stands for an expression whose mistake has been reported. It is never inside another value. */
  Value FAILED = new Value.Failed();
}
