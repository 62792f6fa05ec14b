package dev.davit.client;

import java.util.Map;

/** What an allocation or a task uses now. What was not measured is 0. */
public final class Usage extends Document {
  /** A view of this JSON. */
  public Usage(Json json) {
    super(json);
  }

  /** The CPU in use. */
  public double cpuMhz() {
    return json().get("ResourceUsage").get("CpuStats").get("TotalTicks").asDouble();
  }

  /** The same, where 100 is one core. */
  public double cpuPercent() {
    return json().get("ResourceUsage").get("CpuStats").get("Percent").asDouble();
  }

  /** The resident memory or, where that is not measured, all that is charged to it. */
  public long memoryBytes() {
    Json memory = json().get("ResourceUsage").get("MemoryStats");
    return memory.get(memory.get("RSS").asLong() > 0 ? "RSS" : "Usage").asLong();
  }

  /** An allocation's running tasks, by name. */
  public Map<String, Usage> tasks() {
    return json().get("Tasks").mapMembers(Usage::new);
  }
}
