package dev.davit.client;

import java.util.List;

/** The calls about node pools. */
public final class NodePools {
  private final DavitClient client;

  NodePools(DavitClient client) {
    this.client = client;
  }

  /** All pools. */
  public List<NodePool> list() {
    return client.get("node", "pools").json().mapItems(NodePool::new);
  }

  /** One pool. */
  public NodePool get(String name) {
    return new NodePool(client.get("node", "pool", name).json());
  }

  /** Creates a pool, or replaces the one of that name. */
  public void put(NodePool pool) {
    client.put("node", "pool", pool.name()).body(pool.json()).send();
  }

  /** Removes a pool that no node or job needs. */
  public void delete(String name) {
    client.delete("node", "pool", name).send();
  }
}
