package dev.davit.hook.template.engine.value;

/** Why a function or an operation failed. The message quotes no value, which may be a secret. */
public final class Failure extends RuntimeException {
  public Failure(String message) {
    super(message, null, false, false);
  }
}
