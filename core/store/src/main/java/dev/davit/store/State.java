package dev.davit.store;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** All records at one revision. */
public interface State {
  long revision();

  /** A revision since which nothing in the table has been written or deleted. */
  long revision(Table<?> table);

  <T> Optional<Stored<T>> get(Table<T> table, String key);

  /** In key order. */
  default <T> List<Stored<T>> all(Table<T> table) {
    return withPrefix(table, "");
  }

  /** The records whose key starts with {@code prefix}, in key order. */
  <T> List<Stored<T>> withPrefix(Table<T> table, String prefix);

  /**
   * The versions, evaluations or allocations under a job's name, in key order, with those that a
   * purged job has left until its tasks have ended.
   */
  <T> List<Stored<T>> filedUnder(Table<T> table, JobKey job);

  List<Stored<AllocationRecord>> allocationsOn(String nodeId);

  NodeUsage usageOf(String nodeId);

  default Optional<Stored<JobRecord>> job(JobKey job) {
    return get(Table.JOBS, job.toString());
  }

  default Optional<Stored<JobVersion>> latestVersion(JobKey job) {
    return job(job)
        .flatMap(head -> get(Table.JOB_VERSIONS, JobVersion.key(job, head.value().version())));
  }

  default Optional<Stored<Evaluation>> latestEvaluation(JobKey job) {
    return job(job).flatMap(head -> get(Table.EVALUATIONS, head.value().evaluationId()));
  }

  /** By group, what waits for room now. */
  default Map<String, Unplaced> unplaced(JobKey job) {
    return latestEvaluation(job).map(found -> found.value().unplaced()).orElse(Map.of());
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<JobVersion>> versionsOf(JobKey job) {
    return unpurged(Table.JOB_VERSIONS, job, JobVersion::version);
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<Evaluation>> evaluationsOf(JobKey job) {
    return unpurged(Table.EVALUATIONS, job, Evaluation::jobVersion);
  }

  /** Oldest first; none for a purged job. */
  default List<Stored<AllocationRecord>> allocationsOf(JobKey job) {
    return unpurged(Table.ALLOCATIONS, job, AllocationRecord::jobVersion);
  }

  default AllocationStatus.Phase phaseOf(String allocationId) {
    return get(Table.STATUSES, allocationId)
        .map(status -> status.value().phase())
        .orElse(AllocationStatus.Phase.PENDING);
  }

  private <T> List<Stored<T>> unpurged(Table<T> table, JobKey job, ToLongFunction<T> version) {
    long first = job(job).map(head -> head.value().firstVersion()).orElse(Long.MAX_VALUE);
    return filedUnder(table, job).stream()
        .filter(stored -> version.applyAsLong(stored.value()) >= first)
        .sorted(
            Comparator.<Stored<T>>comparingLong(Stored::createIndex)
                .thenComparingLong(stored -> version.applyAsLong(stored.value())))
        .toList();
  }
}
