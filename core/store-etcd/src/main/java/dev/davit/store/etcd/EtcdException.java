package dev.davit.store.etcd;

import dev.davit.store.StoreException;

/** etcd is away, or has refused a request. */
final class EtcdException extends StoreException {
  /** The gRPC code for no answer, and for a member that has no leader. */
  static final int UNAVAILABLE = 14;

  static final int UNAUTHENTICATED = 16;

  private final int code;

  EtcdException(int code, String message) {
    super(message, null);
    this.code = code;
  }

  int code() {
    return code;
  }

  boolean isAway() {
    return code == UNAVAILABLE;
  }
}
