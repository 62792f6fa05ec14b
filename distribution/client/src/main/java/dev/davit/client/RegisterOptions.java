package dev.davit.client;

/** Conditions on the submission of a job. */
public final class RegisterOptions {
  final Draft body = new Draft(Json.object());

  /** With none set. */
  public RegisterOptions() {}

  /** Refuses unless the job's {@link Job#modifyIndex} is this; with 0, unless the job is new. */
  public RegisterOptions checkIndex(long index) {
    body.set("EnforceIndex", true);
    body.set("JobModifyIndex", index);
    return this;
  }

  /** Whether the groups that the job has already keep their counts. */
  public RegisterOptions preserveCounts(boolean preserve) {
    body.set("PreserveCounts", preserve);
    return this;
  }
}
