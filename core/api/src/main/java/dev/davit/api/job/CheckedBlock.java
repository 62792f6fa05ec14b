package dev.davit.api.job;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A block of a job, and where a {@link BlockCheck} reports on it. Valid only during that call.
 *
 * <p>It is for the thread of that call, and never blocks.
 */
@ProviderType
public interface CheckedBlock {
  /**
   * As in the descriptor's {@code serves}, such as {@code task.template}; for a driver, {@code
   * task}; for a hook's own block or meta keys, {@code hook}.
   */
  String path();

  /** With its defaults. References such as <code>${NOMAD_TASK_DIR}</code> are not filled in. */
  Data data();

  /** Refuses the job, pointing at an attribute, or at a path such as {@code service.1.name}. */
  void refuse(String attribute, String message);

  void warn(String attribute, String message);

  /** Points at a line, counted from 1, of the attribute's text, where the job file shows it. */
  void warn(String attribute, int line, String message);
}
