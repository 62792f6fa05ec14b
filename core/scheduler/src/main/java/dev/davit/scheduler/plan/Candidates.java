package dev.davit.scheduler.plan;

import dev.davit.store.NodeRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that may take an allocation, kept so that finding the best does not visit them all.
 * Scores move with each placement, but nodes with the same traits move together.
 */
final class Candidates {
  private final Preferences preferences;
  private final Map<String, Candidate> byNode = new HashMap<>();
  private final Map<Preferences.Traits, NavigableSet<Candidate>> byTraits = new HashMap<>();

  /**
   * A node with what decides between equally preferred ones, and in that order.
   *
   * @param full whether it plainly lacks room, so that it is only worth asking for the reason
   */
  record Candidate(
      NodeRecord node, Preferences.Traits traits, boolean full, int siblings, double fullness)
      implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      int order = Boolean.compare(full, other.full);
      order = order != 0 ? order : Integer.compare(siblings, other.siblings);
      order = order != 0 ? order : Double.compare(other.fullness, fullness);
      return order != 0 ? order : node.id().compareTo(other.node.id());
    }
  }

  Candidates(Preferences preferences) {
    this.preferences = preferences;
  }

  void put(Candidate candidate) {
    remove(candidate.node().id());
    byNode.put(candidate.node().id(), candidate);
    byTraits.computeIfAbsent(candidate.traits(), _ -> new TreeSet<>()).add(candidate);
  }

  void remove(String nodeId) {
    Candidate old = byNode.remove(nodeId);
    if (old != null) {
      byTraits.computeIfPresent(
          old.traits(), (_, alike) -> alike.remove(old) && alike.isEmpty() ? null : alike);
    }
  }

  @Nullable Candidate get(String nodeId) {
    return byNode.get(nodeId);
  }

  Collection<Candidate> all() {
    return byNode.values();
  }

  /**
   * The most preferred; then the one with the fewest of this group; then the fullest.
   *
   * @param avoided a node that comes only after all others
   */
  @Nullable Candidate best(String avoided) {
    Candidate best = null;
    for (NavigableSet<Candidate> alike : byTraits.values()) {
      Candidate first = alike.first();
      Candidate next = first.node().id().equals(avoided) ? alike.higher(first) : first;
      if (next != null && (best == null || compare(next, best) < 0)) {
        best = next;
      }
    }
    return best == null ? byNode.get(avoided) : best;
  }

  private int compare(Candidate one, Candidate other) {
    int order = Double.compare(preferences.score(other.traits()), preferences.score(one.traits()));
    return one.full() == other.full() && order != 0 ? order : one.compareTo(other);
  }
}
