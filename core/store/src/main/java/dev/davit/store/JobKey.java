package dev.davit.store;

import dev.davit.api.job.Job;

/** Names a job. A namespace holds no slash; an id may. */
public record JobKey(String namespace, String id) {
  public static JobKey of(Job job) {
    return new JobKey(job.namespace(), job.id());
  }

  /** The reverse of {@link #toString}. */
  public static JobKey parse(String key) {
    int slash = key.indexOf('/');
    return new JobKey(key.substring(0, slash), key.substring(slash + 1));
  }

  @Override
  public String toString() {
    return namespace + "/" + id;
  }
}
