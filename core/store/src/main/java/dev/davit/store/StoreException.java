package dev.davit.store;

import org.jspecify.annotations.Nullable;

/** The store is away, full or damaged. */
public class StoreException extends RuntimeException {
  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
