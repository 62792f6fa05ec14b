package dev.davit.api.job;

import dev.davit.api.data.Data;
import org.osgi.annotation.versioning.ProviderType;

/** A block of a job, and where a {@link BlockCheck} reports on it. Valid only during that call. */
@ProviderType
public interface CheckedBlock {
  /**
   * As in the descriptor's {@code serves}, such as {@code task.template}; for a driver, {@code
   * task}.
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
