package dev.davit.client;

import java.util.Map;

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

  /** The job file, HCL or JSON, and the values of its variables, to be kept for people to read. */
  public RegisterOptions source(String text, Map<String, String> variables) {
    body.set("Submission", "Source", text);
    body.set("Submission", "Format", text.stripLeading().startsWith("{") ? "json" : "hcl2");
    body.set("Submission", "VariableFlags", variables);
    return this;
  }
}
