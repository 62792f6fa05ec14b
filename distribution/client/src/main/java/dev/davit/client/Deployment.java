package dev.davit.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rollout of one version of a job. */
public final class Deployment extends Document {
  /** A view of this JSON. */
  public Deployment(Json json) {
    super(json);
  }

  /** Its UUID. */
  public String id() {
    return json().get("ID").asText();
  }

  /** The job's namespace. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** The job. */
  public String jobId() {
    return json().get("JobID").asText();
  }

  /** The version that it rolls out. */
  public long jobVersion() {
    return json().get("JobVersion").asLong();
  }

  /**
   * Such as {@code running}, {@code paused}, {@code successful}, {@code failed} or {@code
   * cancelled}.
   */
  public String status() {
    return json().get("Status").asText();
  }

  /** Text for the user. */
  public String statusDescription() {
    return json().get("StatusDescription").asText();
  }

  /** How far each group is. */
  public Map<String, Progress> groups() {
    return json().get("TaskGroups").mapMembers(Progress::new);
  }

  /** Orders deployments by age. */
  public long createIndex() {
    return json().get("CreateIndex").asLong();
  }

  /** Whether its status will change no more. */
  public boolean hasEnded() {
    return Set.of("successful", "failed", "cancelled").contains(status());
  }

  /** Whether it has ended well. */
  public boolean isSuccessful() {
    return status().equals("successful");
  }

  /** How far one group is. */
  public static final class Progress extends Document {
    /** A view of this JSON. */
    public Progress(Json json) {
      super(json);
    }

    /** How many allocations it should end with. */
    public int desired() {
      return json().get("DesiredTotal").asInt();
    }

    /** How many are tried first. */
    public int canaries() {
      return json().get("DesiredCanaries").asInt();
    }

    /** How many have been placed. */
    public int placed() {
      return json().get("PlacedAllocs").asInt();
    }

    /** How many have proved healthy. */
    public int healthy() {
      return json().get("HealthyAllocs").asInt();
    }

    /** How many have proved unhealthy. */
    public int unhealthy() {
      return json().get("UnhealthyAllocs").asInt();
    }

    /** Whether the canaries have been accepted. */
    public boolean isPromoted() {
      return json().get("Promoted").asBoolean();
    }

    /** Whether healthy canaries are accepted unasked. */
    public boolean autoPromotes() {
      return json().get("AutoPromote").asBoolean();
    }

    /** Whether a failure brings back the last stable version. */
    public boolean autoReverts() {
      return json().get("AutoRevert").asBoolean();
    }

    /** When the deployment fails, unless another allocation is healthy by then. */
    public Optional<Instant> deadline() {
      return json().get("RequireProgressBy").asTime();
    }
  }
}
