package dev.davit.api.cluster;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.Map;

/** A node, as the cluster knows it. A {@linkplain View plain value}. */
public final class NodeSummary extends View {
  public NodeSummary(Data data) {
    super(data);
  }

  public String id() {
    return data().text("id");
  }

  public String name() {
    return data().text("name");
  }

  public String datacenter() {
    return data().text("datacenter");
  }

  public Map<String, String> attributes() {
    return data().textMap("attributes");
  }

  public Map<String, String> meta() {
    return data().textMap("meta");
  }

  /** Whether it has gone silent. Its tasks may be running all the same. */
  public boolean isDown() {
    return data().flag("down");
  }
}
