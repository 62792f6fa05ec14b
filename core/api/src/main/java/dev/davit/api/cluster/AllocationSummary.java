package dev.davit.api.cluster;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Instant;
import java.util.List;

/** An allocation on any node, as the cluster knows it. A {@linkplain View plain value}. */
public final class AllocationSummary extends View {
  public AllocationSummary(Data data) {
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

  public String jobId() {
    return data().text("job");
  }

  public long jobVersion() {
    return data().number("job_version");
  }

  public String group() {
    return data().text("group");
  }

  public String nodeId() {
    return data().text("node");
  }

  /** {@code run} or {@code stop}. */
  public String desiredStatus() {
    return data().text("desired");
  }

  /** Nomad's client status, such as {@code running} or {@code lost}. */
  public String status() {
    return data().text("status");
  }

  /** Whether the cluster is done with it. A lost one may still be running on its silent node. */
  public boolean hasEnded() {
    return List.of("complete", "failed", "lost").contains(status());
  }

  public Instant created() {
    return Instant.ofEpochMilli(data().number("created"));
  }

  public Instant modified() {
    return Instant.ofEpochMilli(data().number("modified"));
  }
}
