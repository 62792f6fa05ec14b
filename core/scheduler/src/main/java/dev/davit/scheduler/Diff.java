package dev.davit.scheduler;

import dev.davit.store.JobVersion;
import java.util.List;
import java.util.Optional;

/**
 * How a job, or a block of it, differs between two versions. Names are those that Nomad's diffs
 * use. For context it has, as {@link Type#NONE}, every group and task, and the other fields of a
 * changed block inside them.
 *
 * @param name a job's id, a group's or task's name, or the kind of any other block
 * @param members a job's groups, or a group's tasks
 * @param annotations for a task, what its change forces
 */
public record Diff(
    Type type,
    String name,
    List<Field> fields,
    List<Diff> objects,
    List<Diff> members,
    List<String> annotations) {

  /** What became of something. */
  public enum Type {
    NONE,
    ADDED,
    DELETED,
    EDITED
  }

  /** One value, as text; empty where it is absent. */
  public record Field(
      Type type, String name, String before, String after, List<String> annotations) {}

  /** Compares two versions, of which the first may not exist. */
  public static Diff between(Optional<JobVersion> before, JobVersion after) {
    return JobDiff.between(before, after);
  }
}
