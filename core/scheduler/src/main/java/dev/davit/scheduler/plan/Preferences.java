package dev.davit.scheduler.plan;

import dev.davit.api.data.Data;
import dev.davit.api.job.Constraint;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.NodeRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Scores nodes by a group's affinities and spreads. Each adds up to its weight, or takes it off.
 */
final class Preferences {
  private final List<Data> affinities = new ArrayList<>();
  private final List<Spread> spreads = new ArrayList<>();
  private final int count;

  /**
   * What counts of one node.
   *
   * @param shares for each spread, the share of the allocations that the node belongs to
   */
  record Traits(long affinity, List<Optional<Share>> shares) {}

  /** The allocations on the nodes that have one value of a spread's attribute. */
  static final class Share {
    private final long weight;
    private final double target;
    private int used;

    /** A target below zero stands for an even spread. */
    private Share(long weight, double target) {
      this.weight = weight;
      this.target = target;
    }

    private double score() {
      if (target < 0) {
        return weight * (1.0 / (used + 1));
      }
      return target == 0 ? -weight : weight * Math.max(-1, (target - used) / target);
    }
  }

  private record Spread(Data block, Map<String, Share> shares) {}

  Preferences(Job job, Group group) {
    this.count = group.count();
    for (Data owner : List.of(job.data(), group.data())) {
      affinities.addAll(owner.blocks("affinity"));
      owner.blocks("spread").forEach(block -> spreads.add(new Spread(block, new HashMap<>())));
    }
    group.tasks().forEach(task -> affinities.addAll(task.data().blocks("affinity")));
  }

  long affinityFor(NodeRecord node) {
    return affinities.stream()
        .filter(block -> Constraints.check(new Constraint(block), node).isEmpty())
        .mapToLong(block -> block.number("weight"))
        .sum();
  }

  Traits traitsOf(NodeRecord node, long deviceAffinity) {
    return new Traits(
        affinityFor(node) + deviceAffinity,
        spreads.stream().map(spread -> shareOf(spread, node)).toList());
  }

  /** Notes that a node has more of the group's allocations, or fewer. */
  void count(NodeRecord node, int more) {
    spreads.forEach(spread -> shareOf(spread, node).ifPresent(share -> share.used += more));
  }

  double score(Traits traits) {
    double score = (double) traits.affinity();
    for (int i = 0; i < spreads.size(); i++) {
      Optional<Share> share = traits.shares().get(i);
      score +=
          share.isPresent()
              ? share.get().score()
              : (double) -spreads.get(i).block().number("weight");
    }
    return score;
  }

  /** Values that no target names share what the targets leave. */
  private Optional<Share> shareOf(Spread spread, NodeRecord node) {
    long weight = spread.block().number("weight");
    List<Data> targets = spread.block().blocks("target");
    return Constraints.resolve(spread.block().text("attribute"), node)
        .map(
            value -> {
              if (targets.isEmpty()) {
                return spread.shares().computeIfAbsent(value, _ -> new Share(weight, -1));
              }
              long rest = 100;
              for (Data target : targets) {
                if (target.text("name").equals(value)) {
                  return spread
                      .shares()
                      .computeIfAbsent(
                          value, _ -> new Share(weight, target.number("percent") * count / 100.0));
                }
                rest -= target.text("name").equals("*") ? 0 : target.number("percent");
              }
              double others = Math.max(0, rest) * count / 100.0;
              return spread.shares().computeIfAbsent("*", _ -> new Share(weight, others));
            });
  }
}
