package dev.davit.client;

import java.util.Map;

/** How many of a job's allocations and children are in each state. */
public final class JobSummary extends Document {
  /** A view of this JSON. */
  public JobSummary(Json json) {
    super(json);
  }

  /** The allocations, by group. */
  public Map<String, Counts> groups() {
    return json().get("Summary").mapMembers(Counts::new);
  }

  /** Launched jobs that do not run yet. */
  public int pendingChildren() {
    return json().get("Children").get("Pending").asInt();
  }

  /** Launched jobs that run. */
  public int runningChildren() {
    return json().get("Children").get("Running").asInt();
  }

  /** Launched jobs that have ended. */
  public int deadChildren() {
    return json().get("Children").get("Dead").asInt();
  }

  /** The allocations of one group. */
  public static final class Counts extends Document {
    /** A view of this JSON. */
    public Counts(Json json) {
      super(json);
    }

    /** Not placed yet. */
    public int queued() {
      return json().get("Queued").asInt();
    }

    /** Placed, and not running yet. */
    public int starting() {
      return json().get("Starting").asInt();
    }

    /** Running now. */
    public int running() {
      return json().get("Running").asInt();
    }

    /** Ended by a failure. */
    public int failed() {
      return json().get("Failed").asInt();
    }

    /** Ended well, or stopped. */
    public int complete() {
      return json().get("Complete").asInt();
    }

    /** On a node that is gone. */
    public int lost() {
      return json().get("Lost").asInt();
    }

    /** On a node that does not answer. */
    public int unknown() {
      return json().get("Unknown").asInt();
    }
  }
}
