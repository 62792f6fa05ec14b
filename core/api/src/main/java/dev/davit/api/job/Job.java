package dev.davit.api.job;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code job} block. A {@linkplain View plain value}. */
public final class Job extends View {
  public static final String SERVICE = "service";
  public static final String BATCH = "batch";
  public static final String SYSTEM = "system";
  public static final String SYSBATCH = "sysbatch";

  public Job(Data data) {
    super(data);
  }

  public String id() {
    return data().text("id");
  }

  public String name() {
    return data().text("name");
  }

  public String namespace() {
    return data().text("namespace");
  }

  public String region() {
    return data().text("region");
  }

  public String type() {
    return data().text("type");
  }

  /** Whether its tasks are meant to end: the types batch and sysbatch. */
  public boolean runsToCompletion() {
    return type().equals(BATCH) || type().equals(SYSBATCH);
  }

  /** Whether it runs once on each node: the types system and sysbatch. */
  public boolean runsOnEveryNode() {
    return type().equals(SYSTEM) || type().equals(SYSBATCH);
  }

  public int priority() {
    return (int) data().number("priority");
  }

  public List<String> datacenters() {
    return data().texts("datacenters");
  }

  public String nodePool() {
    return data().text("node_pool");
  }

  public Map<String, String> meta() {
    return data().textMap("meta");
  }

  public List<Constraint> constraints() {
    return Constraint.in(data());
  }

  public List<Group> groups() {
    return Blocks.all(data(), "group", Group::new);
  }

  public Optional<Group> group(String name) {
    return Blocks.named(data(), "group", name).map(Group::new);
  }

  /** The id of the periodic or parameterized job that launched it; empty if none did. */
  public String parentId() {
    return data().text("parent_id");
  }

  /** Whether it is the child of a parameterized job. */
  public boolean isDispatched() {
    return data().flag("dispatched");
  }

  /** What it was dispatched with; empty if nothing. */
  public byte[] payload() {
    return Base64.getDecoder().decode(data().text("payload"));
  }

  /** Whether it runs nothing itself, but launches children when it is dispatched. */
  public boolean isParameterized() {
    return data().has("parameterized") && !isDispatched();
  }

  /** Whether it runs nothing itself, but launches children on a schedule. */
  public boolean isPeriodic() {
    return data().has("periodic");
  }
}
