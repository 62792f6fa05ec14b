package dev.davit.store;

import dev.davit.api.job.Job;

/** Names a job. A namespace holds no slash; an id may. */
public record JobKey(String namespace, String id) {
  public static JobKey of(Job job) {
    return new JobKey(job.namespace(), job.id());
  }

  @Override
  public String toString() {
    return namespace + "/" + id;
  }
}
