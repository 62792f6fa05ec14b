package dev.davit.client;

/** More about a change of a group's count. */
public final class ScaleOptions {
  final Draft body = new Draft(Json.object());

  /** With none set. */
  public ScaleOptions() {}

  /** Refuses unless the job's {@link Job#modifyIndex} is this. */
  public ScaleOptions checkIndex(long index) {
    body.set("JobModifyIndex", index);
    return this;
  }

  /** The reason, for the job's scaling history. */
  public ScaleOptions message(String message) {
    body.set("Message", message);
    return this;
  }
}
