package dev.davit.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tasks that are placed together. Each instance of a group is an allocation. */
public final class Group extends Document {
  /** A view of this JSON. */
  public Group(Json json) {
    super(json);
  }

  /** Starts a group. */
  public static Builder builder(String name) {
    return new Builder(Json.object().with("Name", name));
  }

  /** Starts from this group, to change it. */
  public Builder toBuilder() {
    return new Builder(json());
  }

  /** Unique in its job. */
  public String name() {
    return json().get("Name").asText();
  }

  /** How many allocations should run. */
  public int count() {
    return json().get("Count").asInt();
  }

  /** Its metadata. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }

  /** Its tasks. */
  public List<Task> tasks() {
    return json().get("Tasks").mapItems(Task::new);
  }

  /** Puts a group together. */
  public static final class Builder {
    private final Draft draft;

    private Builder(Json start) {
      draft = new Draft(start);
    }

    /** How many allocations should run; 1 by default. */
    public Builder count(int count) {
      draft.set("Count", count);
      return this;
    }

    /** Adds metadata, which overrides the job's. */
    public Builder meta(String key, String value) {
      draft.set("Meta", key, value);
      return this;
    }

    /** Adds a constraint. */
    public Builder constraint(Constraint constraint) {
      draft.add("Constraints", constraint.json());
      return this;
    }

    /** Adds a task, or replaces the one of that name. */
    public Builder task(Task task) {
      draft.put("Tasks", task.json());
      return this;
    }

    /** The size of the disk that its tasks share. */
    public Builder diskMb(int size) {
      draft.set("EphemeralDisk", "SizeMB", size);
      return this;
    }

    /** Whether a replacement should get the disk's data, if it is on the same node. */
    public Builder stickyDisk(boolean sticky) {
      draft.set("EphemeralDisk", "Sticky", sticky);
      return this;
    }

    /** Whether the disk's data should also follow to another node. */
    public Builder migrateDisk(boolean migrate) {
      draft.set("EphemeralDisk", "Migrate", migrate);
      return this;
    }

    /** Asks for any free port, which tasks see as {@code NOMAD_PORT_label}. */
    public Builder port(String label) {
      addPort("DynamicPorts", Json.object().with("Label", label));
      return this;
    }

    /** Asks for this very port. */
    public Builder port(String label, int number) {
      addPort("ReservedPorts", Json.object().with("Label", label).with("Value", number));
      return this;
    }

    /** How often a failed task is started again in its allocation, in the policy's interval. */
    public Builder restarts(int attempts) {
      draft.set("RestartPolicy", "Attempts", attempts);
      return this;
    }

    /** How often a failed allocation is replaced, in the policy's interval. */
    public Builder reschedules(int attempts) {
      draft.set("ReschedulePolicy", "Attempts", attempts);
      draft.set("ReschedulePolicy", "Unlimited", false);
      return this;
    }

    /** Sets any field, by its name in the API, to {@link Json#of} the value. */
    public Builder set(String field, @Nullable Object value) {
      draft.set(field, value);
      return this;
    }

    private void addPort(String kind, Json port) {
      List<Json> networks = draft.json().get("Networks").items();
      Draft network = new Draft(networks.isEmpty() ? Json.object() : networks.get(0));
      network.add(kind, port);
      draft.set("Networks", List.of(network.json()));
    }

    /** The group as it stands. */
    public Group build() {
      return new Group(draft.json());
    }
  }
}
