package dev.davit.client;

import java.util.List;

/** The versions of a job that the agent keeps. */
public final class JobHistory extends Document {
  /** A view of this JSON. */
  public JobHistory(Json json) {
    super(json);
  }

  /** Newest first. */
  public List<Job> versions() {
    return json().get("Versions").mapItems(Job::new);
  }

  /** What changed in each version but the oldest, in the same order. */
  public List<Diff> diffs() {
    return json().get("Diffs").mapItems(Diff::new);
  }
}
