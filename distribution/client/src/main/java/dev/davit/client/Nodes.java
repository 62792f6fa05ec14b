package dev.davit.client;

import java.util.List;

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
}
