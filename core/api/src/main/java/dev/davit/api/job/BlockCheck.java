package dev.davit.api.job;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Checks a hook's own block and those that it serves, or a driver's tasks, whenever a job is
 * validated, also with no agent. The plugin's descriptor names the class, which is public and has a
 * constructor with no arguments. It runs apart from its plugin, so it has no settings or services,
 * and it must not block.
 *
 * <p>It is called on the thread that validates the job, perhaps for several jobs at once. It keeps
 * no state, so a swap only changes which version is asked.
 */
@ConsumerType
public interface BlockCheck {
  /** An exception becomes a warning that the block went unchecked. */
  void check(CheckedBlock block) throws Exception;
}
