package dev.davit.jobspec.check;

import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.codec.Durations;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules that the schema declares for single fields. */
final class FieldRules {
  private FieldRules() {}

  /** Checks a job, a group or a task, but not the groups or tasks in it. */
  static void check(Node node, Report report) {
    check(node, "", report);
  }

  static boolean isGroupOrTask(Field field) {
    return field.kind().isNested() && (field.name().equals("group") || field.name().equals("task"));
  }

  static void uniqueNames(List<Node> blocks, String kind, Report report) {
    Set<String> names = new HashSet<>();
    for (Node block : blocks) {
      if (!names.add(block.name())) {
        report.error(
            block,
            "name",
            "There is already a " + kind + " named " + Report.quote(block.name()) + ".");
      }
    }
  }

  static void oneOf(Node node, String prefix, String key, List<String> choices, Report report) {
    String value = node.text(key);
    if (!value.isEmpty() && !choices.contains(value)) {
      report.error(
          node,
          key,
          prefix
              + key
              + " cannot be "
              + Report.quote(value)
              + ". It is one of: "
              + String.join(", ", choices)
              + "."
              + Suggestions.didYouMean(value, choices));
    }
  }

  private static void check(Node node, String prefix, Report report) {
    for (Field field : node.shape().fields()) {
      String key = field.name();
      if (field.mustNotBeEmpty() && (!node.has(key) || "".equals(node.get(key)))) {
        report.error(
            node,
            key,
            field.kind().isNested()
                ? "It needs at least one " + key + "."
                : prefix + key + " must be set.");
      } else if (node.get(key) instanceof Long number) {
        range(node, prefix, field, number, report);
      } else if (!field.choices().isEmpty()) {
        oneOf(node, prefix, key, field.choices(), report);
      }
      // A job's policies are partial, and are checked where they are whole: in its groups.
      boolean partial = field.isInherited() && node.shape().equals(JobSchema.JOB);
      if (!partial && !isGroupOrTask(field)) {
        for (Node block : node.blocks(key)) {
          check(block, prefix + key + ".", report);
        }
      }
    }
  }

  private static void range(Node node, String prefix, Field field, long number, Report report) {
    if (number < field.min() || number > field.max()) {
      String bound =
          number < field.min()
              ? "least " + print(field, field.min())
              : "most " + print(field, field.max());
      report.error(
          node,
          field.name(),
          prefix
              + field.name()
              + " must be at "
              + bound
              + ", but is "
              + print(field, number)
              + ".");
    }
  }

  private static String print(Field field, long number) {
    return field.kind() == Kind.DURATION ? Durations.print(number) : Long.toString(number);
  }
}
