package dev.davit.client;

import java.util.List;
import java.util.Map;

/** What differs in a job, or in one of its groups, tasks, blocks or fields. */
public final class Diff extends Document {
  /** A view of this JSON. */
  public Diff(Json json) {
    super(json);
  }

  /** {@code Added}, {@code Deleted}, {@code Edited} or {@code None}. */
  public String type() {
    return json().get("Type").asText();
  }

  /** The name of the group, task, block or field, or the id of the job. */
  public String name() {
    return json().get(json().get("Name").isNull() ? "ID" : "Name").asText();
  }

  /** A field's value before. */
  public String oldValue() {
    return json().get("Old").asText();
  }

  /** A field's value afterwards. */
  public String newValue() {
    return json().get("New").asText();
  }

  /** What the change causes, such as {@code forces create/destroy update}. */
  public List<String> annotations() {
    return json().get("Annotations").asTexts();
  }

  /** Its plain fields. */
  public List<Diff> fields() {
    return json().get("Fields").mapItems(Diff::new);
  }

  /** Its blocks. */
  public List<Diff> blocks() {
    return json().get("Objects").mapItems(Diff::new);
  }

  /** A job's groups. */
  public List<Diff> groups() {
    return json().get("TaskGroups").mapItems(Diff::new);
  }

  /** A group's tasks. */
  public List<Diff> tasks() {
    return json().get("Tasks").mapItems(Diff::new);
  }

  /** For a group in a plan: how many allocations meet each fate, such as {@code create}. */
  public Map<String, Integer> updates() {
    return json().get("Updates").mapMembers(Json::asInt);
  }
}
