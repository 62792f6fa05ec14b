package dev.davit.http.server;

/** What a route asks of its caller. Each level includes those before it. */
public enum Access {
  READ,
  SUBMIT,
  ADMIN;

  boolean includes(Access needed) {
    return compareTo(needed) >= 0;
  }
}
