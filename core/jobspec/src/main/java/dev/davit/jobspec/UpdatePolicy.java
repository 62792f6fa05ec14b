package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Group;
import java.time.Duration;

/** An {@code update} block: how a new version of a group replaces the old. */
public final class UpdatePolicy extends View {
  public UpdatePolicy(Data data) {
    super(data);
  }

  public static UpdatePolicy of(Group group) {
    return new UpdatePolicy(group.data().block("update"));
  }

  /** Zero if all are replaced at once, with no deployment. */
  public int maxParallel() {
    return (int) data().number("max_parallel");
  }

  /** How many canaries come first; for a system job, on what percentage of its nodes. */
  public int canaries() {
    return (int) data().number("canary");
  }

  /** {@code checks}, {@code task_states} or {@code manual}. */
  public String healthCheck() {
    return data().text("health_check");
  }

  public Duration minHealthyTime() {
    return data().duration("min_healthy_time");
  }

  public Duration healthyDeadline() {
    return data().duration("healthy_deadline");
  }

  public Duration progressDeadline() {
    return data().duration("progress_deadline");
  }

  public boolean autoRevert() {
    return data().flag("auto_revert");
  }

  public boolean autoPromote() {
    return data().flag("auto_promote");
  }
}
