package dev.davit.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One process, container or other piece of work. */
public final class Task extends Document {
  /** A view of this JSON. */
  public Task(Json json) {
    super(json);
  }

  /** Starts a task for a driver, such as {@code raw_exec}. */
  public static Builder builder(String name, String driver) {
    return new Builder(Json.object().with("Name", name).with("Driver", driver));
  }

  /** Starts from this task, to change it. */
  public Builder toBuilder() {
    return new Builder(json());
  }

  /** Unique in its group. */
  public String name() {
    return json().get("Name").asText();
  }

  /** What runs it. */
  public String driver() {
    return json().get("Driver").asText();
  }

  /** The driver's settings. */
  public Json config() {
    return json().get("Config");
  }

  /** The variables that the job gives it. */
  public Map<String, String> env() {
    return json().get("Env").asTextMap();
  }

  /** Its metadata. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }

  /** The CPU that it asks for. */
  public int cpuMhz() {
    return json().get("Resources").get("CPU").asInt();
  }

  /** The memory that it asks for. */
  public int memoryMb() {
    return json().get("Resources").get("MemoryMB").asInt();
  }

  /** Puts a task together. In its texts the agent fills in {@code ${...}}, as in a job file. */
  public static final class Builder {
    private final Draft draft;

    private Builder(Json start) {
      draft = new Draft(start);
    }

    /** Sets one of the driver's settings to {@link Json#of} the value. */
    public Builder config(String key, Object value) {
      draft.set("Config", key, value);
      return this;
    }

    /** Sets the driver's {@code command} and {@code args}. */
    public Builder command(String command, String... arguments) {
      config("command", command);
      config("args", List.of(arguments));
      return this;
    }

    /** Adds a variable to its environment. */
    public Builder env(String name, String value) {
      draft.set("Env", name, value);
      return this;
    }

    /** Adds metadata, which overrides the group's. */
    public Builder meta(String key, String value) {
      draft.set("Meta", key, value);
      return this;
    }

    /** The user to run as. */
    public Builder user(String user) {
      draft.set("User", user);
      return this;
    }

    /** Adds a constraint. */
    public Builder constraint(Constraint constraint) {
      draft.add("Constraints", constraint.json());
      return this;
    }

    /** The CPU to reserve. */
    public Builder cpuMhz(int cpu) {
      draft.set("Resources", "CPU", cpu);
      return this;
    }

    /** Whole cores to reserve, in place of {@link #cpuMhz}. */
    public Builder cores(int cores) {
      draft.set("Resources", "Cores", cores);
      return this;
    }

    /** The memory to reserve. */
    public Builder memoryMb(int memory) {
      draft.set("Resources", "MemoryMB", memory);
      return this;
    }

    /** The most memory that it may use, if that is more than it reserves. */
    public Builder memoryMaxMb(int memory) {
      draft.set("Resources", "MemoryMaxMB", memory);
      return this;
    }

    /** How many log files each of its streams keeps, and how large they grow. */
    public Builder logs(int maxFiles, int maxFileSizeMb) {
      draft.set("LogConfig", "MaxFiles", maxFiles);
      draft.set("LogConfig", "MaxFileSizeMB", maxFileSizeMb);
      return this;
    }

    /** Whether its output is thrown away. */
    public Builder logsDisabled(boolean disabled) {
      draft.set("LogConfig", "Disabled", disabled);
      return this;
    }

    /** How long it has to end before it is killed. */
    public Builder killTimeout(Duration timeout) {
      draft.set("KillTimeout", timeout);
      return this;
    }

    /** Sets any field, by its name in the API, to {@link Json#of} the value. */
    public Builder set(String field, @Nullable Object value) {
      draft.set(field, value);
      return this;
    }

    /** The task as it stands. */
    public Task build() {
      return new Task(draft.json());
    }
  }
}
