package dev.davit.store;

import dev.davit.api.job.Job;
import java.time.Instant;

/** One submission of a job. Never changed, and kept while an allocation refers to it. */
public record JobVersion(Job job, long version, Instant submitted) {
  public static String key(JobKey job, long version) {
    return job + "/" + version;
  }

  public String key() {
    return key(JobKey.of(job), version);
  }
}
