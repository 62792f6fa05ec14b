package dev.davit.jobspec.check;

import dev.davit.hcl.Hcl;
import dev.davit.hcl.ValueException;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.schema.TaskSchema;
import java.util.List;
import java.util.regex.Pattern;

/** The rules for constraints, affinities and spreads. */
final class PlacementRules {
  private static final int LONGEST_OPERAND = 4096;
  private static final String NUMBERED =
      "\\s*v?\\d+(\\.\\d+)*+(-?[0-9A-Za-z~.-]++)?(\\+[0-9A-Za-z~.-]++)?\\s*";
  private static final Pattern VERSION = Pattern.compile("\\s*(=|!=|<=?|>=?|~>)?" + NUMBERED);
  private static final Pattern SEMVER = Pattern.compile("\\s*(=|!=|<=?|>=?)?" + NUMBERED);
  private static final List<String> NODE_REFERENCES =
      List.of("${attr.", "${meta.", "${node.", "${device.");

  private PlacementRules() {}

  /** Checks those of a job, a group or a task. */
  static void check(Node owner, Report report) {
    for (Node constraint : owner.blocks("constraint")) {
      operands(constraint, "constraint", report);
      String attribute = constraint.text("attribute");
      if (attribute.startsWith("${") && NODE_REFERENCES.stream().noneMatch(attribute::startsWith)) {
        report.error(
            constraint,
            "attribute",
            "A constraint can refer to ${attr.*}, ${meta.*} or ${node.*}, but not to "
                + Report.quote(attribute)
                + ".");
      }
      if (owner.shape().equals(TaskSchema.TASK)
          && constraint.text("operator").startsWith("distinct_")) {
        report.error(
            constraint,
            "operator",
            constraint.text("operator") + " belongs in a job or a group, not in a task.");
      }
    }
    for (Node affinity : owner.blocks("affinity")) {
      operands(affinity, "affinity", report);
      report.errorIf(
          affinity.number("weight") == 0, affinity, "weight", "affinity.weight cannot be 0.");
    }
    for (Node spread : owner.blocks("spread")) {
      FieldRules.uniqueNames(spread.blocks("target"), "spread target", report);
      long total =
          spread.blocks("target").stream().mapToLong(target -> target.number("percent")).sum();
      report.errorIf(
          total > 100,
          spread,
          "target",
          "The targets of a spread add up to more than 100 percent.");
    }
  }

  private static void operands(Node rule, String kind, Report report) {
    String operator = rule.text("operator");
    if (operator.equals("distinct_hosts")
        || rule.isDoubtful("operator")
        || !rule.shape().field("operator").choices().contains(operator)) {
      return;
    }
    report.errorIf(!rule.has("attribute"), rule, "attribute", kind + ".attribute must be set.");
    String value = rule.text("value");
    String mistake =
        value.length() > LONGEST_OPERAND
                && List.of("regexp", "version", "semver").contains(operator)
            ? "is longer than the limit of " + LONGEST_OPERAND + " characters"
            : mistakeInValue(operator, value);
    report.errorIf(
        !mistake.isEmpty(),
        rule,
        "value",
        "With the operator " + operator + ", " + kind + ".value " + mistake + ".");
  }

  private static String mistakeInValue(String operator, String value) {
    return switch (operator) {
      case "is_set", "is_not_set" -> value.isEmpty() ? "" : "must be left out";
      case "distinct_property" ->
          value.matches("|0*+[1-9]\\d{0,8}") ? "" : "must be a count of 1 or more";
      case "regexp" -> mistakeInRegexp(value);
      case "version" -> mistakeInVersions(VERSION, value);
      case "semver" -> mistakeInVersions(SEMVER, value);
      default -> value.isEmpty() ? "must be set" : "";
    };
  }

  private static String mistakeInVersions(Pattern pattern, String value) {
    return List.of(value.split(",", -1)).stream().allMatch(part -> pattern.matcher(part).matches())
        ? ""
        : "must be conditions on a version, such as \">= 1.2, < 2\"";
  }

  private static String mistakeInRegexp(String value) {
    try {
      Hcl.checkPattern(value);
      return "";
    } catch (ValueException e) {
      return "must be a regular expression. " + e.getMessage().replaceFirst("\\.$", "");
    }
  }
}
