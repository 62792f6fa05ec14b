package dev.davit.scheduler.plan;

import dev.davit.api.job.Constraint;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.ValueException;
import dev.davit.store.NodeRecord;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The constraints that look at one node alone. */
final class Constraints {
  private Constraints() {}

  static Optional<Obstacle> check(Constraint constraint, NodeRecord node) {
    String attribute = constraint.attribute();
    Optional<String> left = resolve(attribute, node);
    String finding;
    try {
      if (holds(constraint.operator(), left, resolve(constraint.value(), node))) {
        return Optional.empty();
      }
      finding =
          isReference(attribute)
              ? ": " + attribute + " is " + left.map(text -> '"' + text + '"').orElse("not set")
              : "";
    } catch (IllegalArgumentException | ValueException e) {
      finding = ": " + e.getMessage();
    }
    String text = String.join(" ", attribute, constraint.operator(), constraint.value()).strip();
    return Optional.of(
        Obstacle.filtered(
            text, "node " + node.name() + " does not meet the constraint " + text + finding));
  }

  /** Plain text stands for itself; a reference is empty if the node has no such value. */
  static Optional<String> resolve(String target, NodeRecord node) {
    if (!isReference(target)) {
      return Optional.of(target);
    }
    String name = target.substring(2, target.length() - (target.endsWith("}") ? 1 : 0));
    if (name.startsWith("attr.")) {
      return Optional.ofNullable(node.attributes().get(name.substring("attr.".length())));
    }
    if (name.startsWith("meta.")) {
      return Optional.ofNullable(node.meta().get(name.substring("meta.".length())));
    }
    return switch (name) {
      case "node.unique.id" -> Optional.of(node.id());
      case "node.unique.name" -> Optional.of(node.name());
      case "node.datacenter" -> Optional.of(node.datacenter());
      case "node.class" -> Optional.of(node.nodeClass());
      case "node.pool" -> Optional.of(node.pool());
      default -> Optional.empty();
    };
  }

  private static boolean isReference(String target) {
    return target.startsWith("${");
  }

  static boolean holds(String operator, Optional<String> left, Optional<String> right) {
    return switch (operator) {
      case Distinct.HOSTS, Distinct.PROPERTY -> true;
      case "is_set" -> left.isPresent();
      case "is_not_set" -> left.isEmpty();
      case "!=", "not" -> !left.orElse("").equals(right.orElse(""));
      default -> left.isPresent() && right.isPresent() && holds(operator, left.get(), right.get());
    };
  }

  private static boolean holds(String operator, String left, String right) {
    return switch (operator) {
      case "", "=", "==", "is" -> left.equals(right);
      case "<" -> compare(left, right) < 0;
      case "<=" -> compare(left, right) <= 0;
      case ">" -> compare(left, right) > 0;
      case ">=" -> compare(left, right) >= 0;
      case "regexp" -> Hcl.matches(right, left);
      case "version" -> Version.meets(left, right, false);
      case "semver" -> Version.meets(left, right, true);
      case "set_contains", "set_contains_all" -> members(left).containsAll(members(right));
      case "set_contains_any" -> !Collections.disjoint(members(left), members(right));
      default -> throw new IllegalArgumentException("there is no such operator");
    };
  }

  /** As numbers if both are, otherwise as text. */
  private static int compare(String left, String right) {
    try {
      return new BigDecimal(left).compareTo(new BigDecimal(right));
    } catch (NumberFormatException _) {
      return left.compareTo(right);
    }
  }

  private static List<String> members(String set) {
    return Arrays.stream(set.split(",", -1)).map(String::strip).toList();
  }
}
