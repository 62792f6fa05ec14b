package dev.davit.client;

import java.util.List;
import java.util.Map;

/**
 * A machine that runs allocations. One from a list lacks its attributes, metadata and capacity;
 * {@link Nodes#get} gives it whole.
 */
public final class Node extends Document {
  /** A view of this JSON. */
  public Node(Json json) {
    super(json);
  }

  /** Its UUID. */
  public String id() {
    return json().get("ID").asText();
  }

  /** Its name, which need not be unique. */
  public String name() {
    return json().get("Name").asText();
  }

  /** Its datacenter. */
  public String datacenter() {
    return json().get("Datacenter").asText();
  }

  /** Its node pool. */
  public String pool() {
    return json().get("NodePool").asText();
  }

  /** Its class, or empty. */
  public String nodeClass() {
    return json().get("NodeClass").asText();
  }

  /** Such as {@code ready} or {@code down}. */
  public String status() {
    return json().get("Status").asText();
  }

  /** {@code eligible} or {@code ineligible} for new allocations. */
  public String eligibility() {
    return json().get("SchedulingEligibility").asText();
  }

  /** Whether its allocations are being moved away. */
  public boolean isDraining() {
    return json().get("Drain").asBoolean();
  }

  /** What it found out about itself. */
  public Map<String, String> attributes() {
    return json().get("Attributes").asTextMap();
  }

  /** What its configuration says of it. */
  public Map<String, String> meta() {
    return json().get("Meta").asTextMap();
  }

  /** All of its CPU. */
  public long cpuMhz() {
    return json().get("NodeResources").get("Cpu").get("CpuShares").asLong();
  }

  /** All of its memory. */
  public long memoryMb() {
    return json().get("NodeResources").get("Memory").get("MemoryMB").asLong();
  }

  /** All of its disk. */
  public long diskMb() {
    return json().get("NodeResources").get("Disk").get("DiskMB").asLong();
  }

  /** The names of the drivers that can run tasks now. */
  public List<String> healthyDrivers() {
    return json().get("Drivers").members().entrySet().stream()
        .filter(driver -> driver.getValue().get("Healthy").asBoolean())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }
}
