package dev.davit.client;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job. One from a list has no groups; {@link Jobs#get} gives it whole. */
public final class Job extends Document {
  /** A view of this JSON. */
  public Job(Json json) {
    super(json);
  }

  /** Starts a job, which is a service unless {@link Builder#type} says otherwise. */
  public static Builder builder(String id) {
    return new Builder(Json.object().with("ID", id).with("Name", id));
  }

  /** Starts from this job, to change it. */
  public Builder toBuilder() {
    return new Builder(json());
  }

  /** Unique in its namespace. */
  public String id() {
    return json().get("ID").asText();
  }

  /** The name to show. */
  public String name() {
    return json().get("Name").asText();
  }

  /** Empty if a job that was not submitted yet names none. */
  public String namespace() {
    return json().get("Namespace").asText();
  }

  /** {@code service}, {@code batch}, {@code system} or {@code sysbatch}. */
  public String type() {
    return json().get("Type").asText();
  }

  /** Higher ones are placed first. */
  public int priority() {
    return json().get("Priority").asInt();
  }

  /** Where it may run; {@code *} is a wildcard. */
  public List<String> datacenters() {
    return json().get("Datacenters").asTexts();
  }

  /** The pool whose nodes it may run on. */
  public String nodePool() {
    return json().get("NodePool").asText();
  }

  /** Its metadata. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }

  /** Its groups of tasks. */
  public List<Group> groups() {
    return json().get("TaskGroups").mapItems(Group::new);
  }

  /** {@code pending}, {@code running} or {@code dead}. */
  public String status() {
    return json().get("Status").asText();
  }

  /** Whether it was asked to stop. */
  public boolean isStopped() {
    return json().get("Stop").asBoolean();
  }

  /** Counts its changes, from 0. */
  public long version() {
    return json().get("Version").asLong();
  }

  /** Whether a failed deployment may revert to this version. */
  public boolean isStable() {
    return json().get("Stable").asBoolean();
  }

  /** The index of its last change, for {@link RegisterOptions#checkIndex}. */
  public long modifyIndex() {
    return json().get("JobModifyIndex").asLong();
  }

  /** When this version was submitted. */
  public Optional<Instant> submitTime() {
    return json().get("SubmitTime").asTime();
  }

  /** The periodic or parameterized job that launched it, or empty. */
  public String parentId() {
    return json().get("ParentID").asText();
  }

  /** Whether it launches children by a schedule. */
  public boolean isPeriodic() {
    return has("Periodic");
  }

  /** Whether it launches children when it is dispatched. */
  public boolean isParameterized() {
    return has("ParameterizedJob") && !json().get("Dispatched").asBoolean();
  }

  /** A list has a boolean where the whole job has a block. */
  private boolean has(String block) {
    return json().get(block).asBoolean() || !json().get(block).members().isEmpty();
  }

  /** Puts a job together. The agent checks it, and gives what is not set its default. */
  public static final class Builder {
    private final Draft draft;

    private Builder(Json start) {
      draft = new Draft(start);
    }

    /** The name to show; the id by default. */
    public Builder name(String name) {
      draft.set("Name", name);
      return this;
    }

    /** Overrides the client's namespace. */
    public Builder namespace(String namespace) {
      draft.set("Namespace", namespace);
      return this;
    }

    /** {@code service}, {@code batch}, {@code system} or {@code sysbatch}. */
    public Builder type(String type) {
      draft.set("Type", type);
      return this;
    }

    /** From 1 to 100. */
    public Builder priority(int priority) {
      draft.set("Priority", priority);
      return this;
    }

    /** Where it may run; anywhere by default. */
    public Builder datacenters(String... names) {
      draft.set("Datacenters", List.of(names));
      return this;
    }

    /** The pool whose nodes it may run on. */
    public Builder nodePool(String pool) {
      draft.set("NodePool", pool);
      return this;
    }

    /** Adds metadata, which tasks see as {@code NOMAD_META_key}. */
    public Builder meta(String key, String value) {
      draft.set("Meta", key, value);
      return this;
    }

    /** Adds a constraint on all of its groups. */
    public Builder constraint(Constraint constraint) {
      draft.add("Constraints", constraint.json());
      return this;
    }

    /** Adds a group, or replaces the one of that name. */
    public Builder group(Group group) {
      draft.put("TaskGroups", group.json());
      return this;
    }

    /** Launches a child at the times of these cron expressions. */
    public Builder periodic(String... crons) {
      draft.set("Periodic", "Specs", List.of(crons));
      return this;
    }

    /** Launches a child at each dispatch, which must or may give these keys of metadata. */
    public Builder parameterized(List<String> required, List<String> optional) {
      draft.set("ParameterizedJob", "MetaRequired", required);
      draft.set("ParameterizedJob", "MetaOptional", optional);
      return this;
    }

    /** Sets any field, by its name in the API, to {@link Json#of} the value. */
    public Builder set(String field, @Nullable Object value) {
      draft.set(field, value);
      return this;
    }

    /** The job as it stands. */
    public Job build() {
      return new Job(draft.json());
    }
  }
}
