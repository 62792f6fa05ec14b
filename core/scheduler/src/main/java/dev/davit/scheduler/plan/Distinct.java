package dev.davit.scheduler.plan;

import dev.davit.api.job.Constraint;
import dev.davit.store.NodeRecord;
import java.util.Optional;

/** The constraints that keep a job's allocations apart. */
final class Distinct {
  static final String HOSTS = "distinct_hosts";
  static final String PROPERTY = "distinct_property";

  private Distinct() {}

  /** Counts the allocations of {@code group} or, with none named, of the whole job. */
  static Optional<Obstacle> check(
      Constraint constraint, Optional<String> group, NodeRecord node, Claims claims) {
    return switch (constraint.operator()) {
      case HOSTS -> hosts(constraint, group, node, claims);
      case PROPERTY -> property(constraint, group, node, claims);
      default -> Optional.empty();
    };
  }

  private static Optional<Obstacle> hosts(
      Constraint constraint, Optional<String> group, NodeRecord node, Claims claims) {
    if (constraint.value().equalsIgnoreCase("false") || claims.countOn(node.id(), group) == 0) {
      return Optional.empty();
    }
    return Optional.of(
        Obstacle.filtered(
            HOSTS, "distinct_hosts allows no second allocation on node " + node.name()));
  }

  private static Optional<Obstacle> property(
      Constraint constraint, Optional<String> group, NodeRecord node, Claims claims) {
    String property = constraint.attribute();
    String cause = PROPERTY + ": " + property;
    Optional<String> value = Constraints.resolve(property, node);
    if (value.isEmpty()) {
      return Optional.of(
          Obstacle.filtered(
              cause,
              "distinct_property needs %s, which node %s does not set"
                  .formatted(property, node.name())));
    }
    String limit = constraint.value().isEmpty() ? "1" : constraint.value();
    int used = claims.countOn(other -> Constraints.resolve(property, other).equals(value), group);
    if (limit.matches("\\d{1,18}") && used < Long.parseLong(limit)) {
      return Optional.empty();
    }
    return Optional.of(
        Obstacle.filtered(
            cause,
            "distinct_property allows no more than %s where %s is \"%s\""
                .formatted(limit, property, value.get())));
  }
}
