package dev.davit.store;

import java.util.List;
import java.util.Map;

/**
 * Why some of a group's allocations wait.
 *
 * @param count how many wait
 * @param reasons in plain words; never empty
 * @param nodesAvailable by datacenter, the nodes in the job's region, datacenters and pool
 * @param filtered how many of those cannot run the group at all, by cause, such as a constraint
 * @param exhausted how many others lack room, by what they lack, such as {@code memory}
 */
public record Unplaced(
    int count,
    List<String> reasons,
    Map<String, Integer> nodesAvailable,
    Map<String, Integer> filtered,
    Map<String, Integer> exhausted) {

  public int nodesEvaluated() {
    return sum(nodesAvailable);
  }

  public int nodesFiltered() {
    return sum(filtered);
  }

  public int nodesExhausted() {
    return sum(exhausted);
  }

  private static int sum(Map<String, Integer> counts) {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }
}
