package dev.davit.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rolling out of one version of a job. Only the scheduler writes it.
 *
 * @param description why it has its status, for people
 * @param groups by name, those that have an update strategy
 */
public record Deployment(
    String id,
    JobKey job,
    long jobVersion,
    Status status,
    String description,
    Map<String, Progress> groups,
    Instant created,
    Instant modified) {

  /** Nomad's deployment status. */
  public enum Status {
    RUNNING,
    PAUSED,
    SUCCESSFUL,
    FAILED,
    CANCELLED;

    public boolean isActive() {
      return this == RUNNING || this == PAUSED;
    }
  }

  /**
   * How far one group has come.
   *
   * @param progressDeadline zero if the first unhealthy allocation fails the deployment
   * @param requireProgressBy null until something has been placed
   */
  public record Progress(
      boolean autoRevert,
      boolean autoPromote,
      Duration progressDeadline,
      int desiredCanaries,
      boolean promoted,
      @Nullable Instant requireProgressBy,
      Tally tally) {

    public boolean awaitsPromotion() {
      return desiredCanaries > 0 && !promoted;
    }

    public Progress asPromoted() {
      return new Progress(
          autoRevert,
          autoPromote,
          progressDeadline,
          desiredCanaries,
          true,
          requireProgressBy,
          tally);
    }

    public Progress with(@Nullable Instant deadline, Tally counted) {
      return new Progress(
          autoRevert, autoPromote, progressDeadline, desiredCanaries, promoted, deadline, counted);
    }
  }

  /**
   * A group's allocations in a deployment.
   *
   * @param healthy of those that go on; only of the canaries, until they are promoted
   * @param canaries the ids of those that were placed as canaries
   */
  public record Tally(int desired, int placed, int healthy, int unhealthy, List<String> canaries) {}

  public boolean awaitsPromotion(String group) {
    Progress progress = groups.get(group);
    return progress != null && progress.awaitsPromotion();
  }

  public Deployment with(Status changed, String why, Instant now) {
    return new Deployment(id, job, jobVersion, changed, why, groups, created, now);
  }

  public Deployment with(Map<String, Progress> changed, Instant now) {
    return changed.equals(groups)
        ? this
        : new Deployment(id, job, jobVersion, status, description, changed, created, now);
  }
}
