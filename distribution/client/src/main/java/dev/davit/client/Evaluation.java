package dev.davit.client;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One look of the scheduler at a job. */
public final class Evaluation extends Document {
  /** A view of this JSON. */
  public Evaluation(Json json) {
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

  /** The job's type. */
  public String type() {
    return json().get("Type").asText();
  }

  /** From 1 to 100. */
  public int priority() {
    return json().get("Priority").asInt();
  }

  /** The cause, such as {@code job-register}. */
  public String triggeredBy() {
    return json().get("TriggeredBy").asText();
  }

  /** {@code pending}, {@code blocked}, {@code complete}, {@code failed} or {@code canceled}. */
  public String status() {
    return json().get("Status").asText();
  }

  /** Text for the user, or empty. */
  public String statusDescription() {
    return json().get("StatusDescription").asText();
  }

  /** The deployment that it began or served, or empty. */
  public String deploymentId() {
    return json().get("DeploymentID").asText();
  }

  /** The evaluation that waits for room for the rest, or empty. */
  public String blockedEvaluationId() {
    return json().get("BlockedEval").asText();
  }

  /** The groups that were not all placed. */
  public Map<String, Shortage> shortages() {
    return json().get("FailedTGAllocs").mapMembers(Shortage::new);
  }

  /** When it was made. */
  public Optional<Instant> createTime() {
    return json().get("CreateTime").asTime();
  }

  /** Orders evaluations by age. */
  public long createIndex() {
    return json().get("CreateIndex").asLong();
  }

  /** Whether its status will change no more. */
  public boolean hasEnded() {
    return Set.of("complete", "failed", "canceled").contains(status());
  }
}
