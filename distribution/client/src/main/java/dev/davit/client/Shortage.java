package dev.davit.client;

import java.util.Map;

/** Why allocations of a group found no node. */
public final class Shortage extends Document {
  /** A view of this JSON. */
  public Shortage(Json json) {
    super(json);
  }

  /** How many were not placed. */
  public int count() {
    return json().get("CoalescedFailures").asInt() + 1;
  }

  /** How many nodes were tried. */
  public int nodesEvaluated() {
    return json().get("NodesEvaluated").asInt();
  }

  /** How many nodes each unmet constraint ruled out. */
  public Map<String, Integer> constraints() {
    return json().get("ConstraintFiltered").mapMembers(Json::asInt);
  }

  /** How many nodes had too little of each resource, such as {@code memory}. */
  public Map<String, Integer> exhausted() {
    return json().get("DimensionExhausted").mapMembers(Json::asInt);
  }

  /** How many nodes each of the job's datacenters has. */
  public Map<String, Integer> nodesAvailable() {
    return json().get("NodesAvailable").mapMembers(Json::asInt);
  }
}
