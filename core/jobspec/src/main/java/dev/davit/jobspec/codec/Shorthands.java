package dev.davit.jobspec.codec;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Limits;
import dev.davit.jobspec.schema.CredentialSchema;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.GroupSchema;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Kind;
import dev.davit.jobspec.schema.PlacementSchema;
import dev.davit.jobspec.schema.PolicySchema;
import dev.davit.jobspec.schema.ResourceSchema;
import dev.davit.jobspec.schema.Shape;
import dev.davit.jobspec.schema.TaskSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Spells out a job's shorthands and puts its blocks in one order, so that HCL and JSON agree. */
public final class Shorthands {
  /** Where a block has several, the last of these wins. */
  private static final List<String> CONSTRAINT_OPERATORS =
      List.of("version", "semver", "regexp", "set_contains", "distinct_hosts", "distinct_property");

  private static final List<String> AFFINITY_OPERATORS =
      List.of(
          "version", "semver", "regexp", "set_contains", "set_contains_all", "set_contains_any");

  private final Diagnostics diagnostics;
  private long copiedCharacters;

  public Shorthands(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public void expand(Node node) {
    Shape shape = node.shape();
    for (Field field : shape.fields()) {
      if (field.defaultsOnReading()) {
        node.putIfAbsent(field.name(), Objects.requireNonNull(field.fallback()));
      }
      node.blocks(field.name()).forEach(this::expand);
      if (field.kind() == Kind.KEYED_BLOCKS && node.has(field.name())) {
        sortByLabel(node.edit(field.name()), field);
      }
    }
    if (shape.equals(JobSchema.JOB)) {
      job(node);
    } else if (shape.equals(PlacementSchema.CONSTRAINT)) {
      operator(node, CONSTRAINT_OPERATORS);
    } else if (shape.equals(PlacementSchema.AFFINITY)) {
      operator(node, AFFINITY_OPERATORS);
    } else if (ResourceSchema.isNetwork(shape)) {
      node.edit("port").addAll(0, node.blocks("reserved_ports"));
      node.remove("reserved_ports");
      node.edit("port").sort(Comparator.comparing(port -> port.number("static") <= 0));
    } else if (shape.equals(TaskSchema.TASK) && node.has("identity")) {
      node.edit("identity")
          .sort(
              Comparator.comparing(
                  identity -> !CredentialSchema.isDefaultIdentity(identity.name())));
    } else if (shape.equals(PolicySchema.GROUP_SCALING)) {
      scalingType(node, "horizontal");
    } else if (shape.equals(PolicySchema.TASK_SCALING) && node.has("name")) {
      taskScaling(node);
    } else if (shape.equals(JobSchema.PERIODIC) && (node.has("cron") || node.has("crons"))) {
      node.putIfAbsent("spec_type", "cron");
    }
  }

  private void job(Node job) {
    List<Node> loneTasks = new ArrayList<>();
    for (Node task : job.blocks("task")) {
      Node group = new Node(GroupSchema.GROUP, task.range());
      group.put("name", task.name());
      group.edit("task").add(task);
      loneTasks.add(group);
    }
    job.edit("group").addAll(0, loneTasks);
    job.remove("task");
    for (Node group : job.blocks("group")) {
      handDown(group, group.blocks("task"));
    }
    handDown(
        job, job.blocks("group").stream().flatMap(group -> group.blocks("task").stream()).toList());
    if (isPlaceholder(job.block("update"))) {
      job.remove("update");
    }
  }

  /** A server shows a job that has no update block with one that is all zeros. */
  private static boolean isPlaceholder(Node update) {
    return update.shape().fields().stream()
        .map(field -> update.get(field.name()))
        .allMatch(value -> value != null && Node.isZero(value));
  }

  private void handDown(Node owner, List<Node> tasks) {
    for (String key : List.of("vault", "secret")) {
      for (Node block : owner.blocks(key)) {
        copiedCharacters += (long) block.toData().toString().length() * tasks.size();
        if (copiedCharacters > Limits.FILE_BYTES) {
          diagnostics.error(
              block.range(), "Copied into every task, this block makes the job too large.");
          break;
        }
        for (Node task : tasks) {
          if (key.equals("secret") || !task.has(key)) {
            task.edit(key).add(block);
          }
        }
      }
      owner.remove(key);
    }
  }

  private void operator(Node node, List<String> operators) {
    for (String operator : operators) {
      if (node.isDoubtful(operator)) {
        node.doubt("operator");
      }
      Object written = node.get(operator);
      if (written != null) {
        String operand = operator.equals("distinct_property") ? "attribute" : "value";
        // "=" is the default, which is already there.
        if (node.text("operator").equals("=")) {
          node.remove("operator");
        }
        replace(node, "operator", operator, operator);
        replace(node, operand, written.toString(), operator);
      }
    }
  }

  private void replace(Node node, String key, String value, String shorthand) {
    if (node.has(key) && !node.text(key).equals(value)) {
      diagnostics.warning(node.range(key), "\"" + shorthand + "\" replaces this " + key + ".");
    }
    node.put(key, value);
    node.places().put(key, node.range(shorthand));
  }

  private void taskScaling(Node scaling) {
    if (scaling.name().equals("cpu") || scaling.name().equals("mem")) {
      scalingType(scaling, "vertical_" + scaling.name());
    } else {
      diagnostics.error(
          scaling.range(), "The label of a task's scaling block is \"cpu\" or \"mem\".");
    }
  }

  private void scalingType(Node scaling, String type) {
    scaling.putIfAbsent("type", type);
    if (!scaling.text("type").equals(type)) {
      diagnostics.error(
          scaling.range("type"), "The type of this scaling block can only be \"" + type + "\".");
    }
  }

  private void sortByLabel(List<Node> blocks, Field field) {
    Map<String, Node> byLabel = new TreeMap<>();
    for (Node block : blocks) {
      Node replaced = byLabel.put(block.name(), block);
      if (replaced != null) {
        diagnostics.warning(
            replaced.range(), "A later " + field.name() + " of the same name replaces this one.");
      }
    }
    blocks.clear();
    blocks.addAll(byLabel.values());
  }
}
