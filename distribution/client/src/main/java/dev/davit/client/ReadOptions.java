package dev.davit.client;

/** Which part of a log or file is read. By default, all that is there now. */
public final class ReadOptions {
  boolean fromEnd;
  long offset;
  boolean follow;

  /** With none set. */
  public ReadOptions() {}

  /** Starts after this many bytes. */
  public ReadOptions skip(long bytes) {
    fromEnd = false;
    offset = bytes;
    return this;
  }

  /** Starts this many bytes before the end. */
  public ReadOptions last(long bytes) {
    fromEnd = true;
    offset = bytes;
    return this;
  }

  /** Whether the stream waits at the end for what is written later. */
  public ReadOptions follow(boolean follow) {
    this.follow = follow;
    return this;
  }
}
