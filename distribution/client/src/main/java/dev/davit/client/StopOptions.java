package dev.davit.client;

/** How a job is stopped. */
public final class StopOptions {
  boolean purge;

  /** With none set. */
  public StopOptions() {}

  /** Whether the agent also forgets the job and its history. */
  public StopOptions purge(boolean purge) {
    this.purge = purge;
    return this;
  }
}
