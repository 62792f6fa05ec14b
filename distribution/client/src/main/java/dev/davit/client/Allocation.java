package dev.davit.client;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One instance of a group, on a node. One from a list lacks its job, resources and ports; {@link
 * Allocations#get} gives it whole.
 */
public final class Allocation extends Document {
  /** A view of this JSON. */
  public Allocation(Json json) {
    super(json);
  }

  /** Its UUID. */
  public String id() {
    return json().get("ID").asText();
  }

  /** Such as {@code web.api[0]}. */
  public String name() {
    return json().get("Name").asText();
  }

  /** The job's namespace. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** The job's id. */
  public String jobId() {
    return json().get("JobID").asText();
  }

  /** The version of the job that it runs. */
  public Optional<Job> job() {
    return json().get("Job").map(Job::new);
  }

  /** The number of that version. */
  public long jobVersion() {
    return job().map(Job::version).orElse(json().get("JobVersion").asLong());
  }

  /** The group's name. */
  public String group() {
    return json().get("TaskGroup").asText();
  }

  /** The node's UUID. */
  public String nodeId() {
    return json().get("NodeID").asText();
  }

  /** The node's name. */
  public String nodeName() {
    return json().get("NodeName").asText();
  }

  /** The evaluation that placed it. */
  public String evaluationId() {
    return json().get("EvalID").asText();
  }

  /** {@code run}, {@code stop} or {@code evict}. */
  public String desiredStatus() {
    return json().get("DesiredStatus").asText();
  }

  /** Why it should stop, or empty. */
  public String desiredDescription() {
    return json().get("DesiredDescription").asText();
  }

  /**
   * {@code pending}, {@code running}, {@code complete}, {@code failed}, {@code lost} or {@code
   * unknown}.
   */
  public String status() {
    return json().get("ClientStatus").asText();
  }

  /** Text for the user, or empty. */
  public String statusDescription() {
    return json().get("ClientDescription").asText();
  }

  /** The tasks that the node has reported on, by name. */
  public Map<String, TaskState> tasks() {
    return json().get("TaskStates").mapMembers(TaskState::new);
  }

  /** The ports that it was given. */
  public List<Port> ports() {
    return json().get("AllocatedResources").get("Shared").get("Ports").mapItems(Port::new);
  }

  /** The deployment that it is part of, or empty. */
  public String deploymentId() {
    return json().get("DeploymentID").asText();
  }

  /** Whether it is a canary that has not been promoted. */
  public boolean isCanary() {
    return json().get("DeploymentStatus").get("Canary").asBoolean();
  }

  /** Its deployment's verdict, once there is one. */
  public Optional<Boolean> healthy() {
    return json().get("DeploymentStatus").get("Healthy").map(Json::asBoolean);
  }

  /** The allocation that replaced it, or empty. */
  public String nextAllocationId() {
    return json().get("NextAllocation").asText();
  }

  /** When it was placed. */
  public Optional<Instant> createTime() {
    return json().get("CreateTime").asTime();
  }

  /** When it last changed. */
  public Optional<Instant> modifyTime() {
    return json().get("ModifyTime").asTime();
  }

  /** Orders allocations by age. */
  public long createIndex() {
    return json().get("CreateIndex").asLong();
  }

  /** Whether it will never run again. */
  public boolean hasEnded() {
    return Set.of("complete", "failed", "lost").contains(status());
  }

  /** A port on the node. */
  public static final class Port extends Document {
    /** A view of this JSON. */
    public Port(Json json) {
      super(json);
    }

    /** Its name in the job. */
    public String label() {
      return json().get("Label").asText();
    }

    /** The node's address. */
    public String address() {
      return json().get("HostIP").asText();
    }

    /** The port on the node. */
    public int number() {
      return json().get("Value").asInt();
    }

    /** The port inside the task's network, if it is positive. */
    public int mappedTo() {
      return json().get("To").asInt();
    }
  }
}
