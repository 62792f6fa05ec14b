package dev.davit.api.job;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Checks the blocks that a hook serves, or a driver's tasks, whenever a job is validated, also with
 * no agent. The plugin's descriptor names the class, which is public and has a constructor with no
 * arguments. It runs apart from its plugin, so it has no settings or services, and it must not
 * block.
 */
@ConsumerType
public interface BlockCheck {
  /** An exception becomes a warning that the block went unchecked. */
  void check(CheckedBlock block) throws Exception;
}
