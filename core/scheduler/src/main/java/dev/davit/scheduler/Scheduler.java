package dev.davit.scheduler;

import dev.davit.api.job.Job;
import dev.davit.store.Evaluation;
import dev.davit.store.JobKey;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Takes requests to run and stop jobs. Each call returns once its effect is durable and in the
 * store's state, and throws {@link dev.davit.store.StoreException} if it could not be written.
 */
public interface Scheduler {
  /**
   * Stores a job that has been checked and given its defaults, and places what fits. A job that is
   * unchanged and not stopped changes nothing, and gets the evaluation that it already has.
   *
   * @throws IllegalArgumentException if it is neither a service nor a batch job
   */
  Receipt register(Job job);

  /** Asks for all of a job's allocations to stop. Empty if there is no such job. */
  Optional<Receipt> stop(JobKey job);

  /**
   * Stops a job and forgets it. An allocation that has not ended keeps its record, and so its ports
   * and resources, until it has, but is no longer listed with the job.
   *
   * @return the store's revision afterwards; empty if there is no such job
   */
  OptionalLong purge(JobKey job);

  /** A finished evaluation, and a revision of the store that holds all that it did. */
  record Receipt(Evaluation evaluation, long revision) {}
}
