package dev.davit.store;

import dev.davit.api.job.Job;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * One submission or stop of a job. It is kept while an allocation refers to it.
 *
 * @param stable whether its deployment succeeded, or a user said so. Nothing else ever changes.
 * @param neededHooks by group and task, the hooks that its blocks called for when it was submitted
 */
public record JobVersion(
    Job job,
    long version,
    Instant submitted,
    boolean stopped,
    boolean stable,
    Map<String, Map<String, Set<String>>> neededHooks) {

  public static String key(JobKey job, long version) {
    return job + "/" + version;
  }

  public String key() {
    return key(JobKey.of(job), version);
  }

  public JobVersion withStable(boolean changed) {
    return new JobVersion(job, version, submitted, stopped, changed, neededHooks);
  }
}
