package dev.davit.api.job;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Changes a valid job that uses a block which the plugin serves, before it is stored. The plugin's
 * descriptor names the class, which is loaded and run as a {@link BlockCheck} is.
 *
 * <p>So it must not block, and keeps no state. A swap does not change the jobs that are stored.
 */
@ConsumerType
public interface JobMutator {
  /**
   * The result gets its defaults and is validated again. Users submit jobs that they have read
   * back, so a job that has been changed before must come out as it went in.
   *
   * @throws dev.davit.api.PluginException to refuse the job with this message. Any other exception
   *     refuses it too
   */
  Job mutate(Job job) throws Exception;
}
