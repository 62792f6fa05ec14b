package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedBlock;
import java.util.List;

/** What a bundle says of one of its plugins. */
public interface PluginDescriptor {
  String name();

  boolean isDriver();

  /** False for a hook that serves parts of a job, if the task uses none of them. */
  boolean mayConcern(Job job, Group group, Task task);

  /** Whether the agent's configuration may also give its settings as {@code NAME { ... }}. */
  boolean hasTopLevelSettings();

  /** Those of its settings that may also stand alone in the agent's configuration. */
  List<String> loneSettings();

  /**
   * A task's {@code config} block or a {@code hook} block, after interpolation, with its defaults
   * added and its types converted. A block that cannot repeat becomes a single block. With no
   * schema, the data passes unchanged.
   *
   * @throws IllegalArgumentException with all its mistakes, and none of its values
   */
  Data config(Data written);

  /** As {@link #config}, for the plugin's settings. */
  Data settings(Data written);

  /**
   * Reads the {@code config} block of a {@code plugin "NAME"} block, reporting unknown names and
   * wrong types. It adds no defaults and requires nothing, so that several files can be merged.
   */
  Data readSettings(EvaluatedBlock config, Diagnostics diagnostics);
}
