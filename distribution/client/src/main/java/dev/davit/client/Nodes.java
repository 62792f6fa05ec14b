package dev.davit.client;

import java.util.List;
import java.util.Map;

/** The calls about nodes. Ids are whole. */
public final class Nodes {
  private final DavitClient client;

  Nodes(DavitClient client) {
    this.client = client;
  }

  /** All nodes. */
  public List<Node> list() {
    return list("");
  }

  /** The nodes whose ids start with this. */
  public List<Node> list(String prefix) {
    return client.get("nodes").query("prefix", prefix).json().mapItems(Node::new);
  }

  /** A whole node. */
  public Node get(String id) {
    return new Node(client.get("node", id).json());
  }

  /** The node of the agent that the client calls. */
  public Node self() {
    return get(
        client.get("agent", "self").json().get("stats").get("client").get("node_id").asText());
  }

  /** A node's allocations, whole. */
  public List<Allocation> allocations(String id) {
    return client.get("node", id, "allocations").json().mapItems(Allocation::new);
  }

  /** Follows a node's allocations. */
  public Watch<List<Allocation>> watchAllocations(String id) {
    return new Watch<>(
        () -> client.get("node", id, "allocations"), json -> json.mapItems(Allocation::new));
  }

  /** Begins or changes a drain. It is over once {@link Node#isDraining} is false. */
  public void drain(String id, DrainOptions options) {
    Json spec =
        Json.object()
            .with("Deadline", options.deadlineNanos)
            .with("IgnoreSystemJobs", options.ignoreSystemJobs);
    write(id, "drain", Json.object().with("DrainSpec", spec).with("Meta", options.meta));
  }

  /** Ends a drain, if there is one, and adds to its notes. */
  public void cancelDrain(String id, boolean markEligible, Map<String, String> meta) {
    write(id, "drain", Json.object().with("MarkEligible", markEligible).with("Meta", meta));
  }

  /** Says whether a node takes new allocations. */
  public void setEligible(String id, boolean eligible) {
    String word = eligible ? "eligible" : "ineligible";
    write(id, "eligibility", Json.object().with("Eligibility", word));
  }

  /** Forgets a node that is down. */
  public void purge(String id) {
    write(id, "purge", Json.object());
  }

  private void write(String id, String verb, Json body) {
    client.put("node", id, verb).body(body).send();
  }
}
