package dev.davit.testkit;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.cluster.NodeSummary;
import dev.davit.api.data.Data;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Records;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The nodes and allocations that a test has put there, and the default namespace. */
public final class FakeCluster implements Cluster {
  private final Map<String, NodeSummary> nodes = new ConcurrentHashMap<>();
  private final Map<String, AllocationSummary> allocations = new ConcurrentHashMap<>();
  private volatile Records records = new FakeRecords();

  /** Takes its revision from these. */
  void follow(Records followed) {
    records = followed;
  }

  /** Its name is its id. */
  public void putNode(String id, boolean down) {
    nodes.put(id, new NodeSummary(Data.of(Map.of("id", id, "name", id, "down", down))));
  }

  /** With one of Nomad's client statuses. */
  public void putAllocation(String id, String nodeId, String status) {
    allocations.put(
        id, new AllocationSummary(Data.of(Map.of("id", id, "node", nodeId, "status", status))));
    changed();
  }

  public void removeAllocation(String id) {
    allocations.remove(id);
    changed();
  }

  private void changed() {
    try {
      records.commit(Changes.NONE);
    } catch (PluginException _) {
      // The test has taken the store away, so nobody hears of it.
    }
  }

  @Override
  public Optional<NodeSummary> node(String id) {
    return Optional.ofNullable(nodes.get(id));
  }

  @Override
  public Optional<AllocationSummary> allocation(String id) {
    return Optional.ofNullable(allocations.get(id));
  }

  @Override
  public boolean hasNamespace(String name) {
    return name.equals("default");
  }

  /** That of {@link FakeHookContext}. */
  @Override
  public boolean hasJob(String namespace, String id) {
    return hasNamespace(namespace) && id.equals("job");
  }

  @Override
  public long revision() throws PluginException {
    return records.revision();
  }

  @Override
  public long awaitBeyond(long seen, Duration longest)
      throws PluginException, InterruptedException {
    return records.awaitBeyond(seen, longest);
  }
}
