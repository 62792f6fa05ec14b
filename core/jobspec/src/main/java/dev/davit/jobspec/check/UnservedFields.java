package dev.davit.jobspec.check;

import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Range;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.plugin.Plugin;
import dev.davit.jobspec.plugin.Plugins;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.Field.Unserved;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names each block and attribute that was written and that nothing would act on. */
final class UnservedFields {
  private final Plugins plugins;
  private final Node job;
  private final Set<String> servedByHooks = new HashSet<>();

  UnservedFields(Plugins plugins, Node job) {
    this.plugins = plugins;
    this.job = job;
    plugins.hooks().values().forEach(hook -> servedByHooks.addAll(hook.serves()));
  }

  void check(Report report) {
    List<Node> groups = job.blocks("group");
    walk(
        job,
        "job",
        groups.stream().flatMap(group -> group.blocks("task").stream()).toList(),
        report);
    for (Node group : groups) {
      Report ofGroup = report.inside(group);
      walk(group, "group", group.blocks("task"), ofGroup);
      for (Node task : group.blocks("task")) {
        walk(task, "task", List.of(task), ofGroup.inside(task));
      }
    }
  }

  private void walk(Node node, String path, List<Node> tasks, Report report) {
    for (Field field : node.shape().fields()) {
      if (!node.has(field.name()) || FieldRules.isGroupOrTask(field)) {
        continue;
      }
      String at = path + "." + field.name();
      boolean unserved = field.unserved() != Unserved.ACCEPTED && !isServed(at, tasks);
      String name = at.substring(at.indexOf('.') + 1);
      if (unserved && isNewsworthy(field, node.get(field.name()))) {
        String setting =
            node.get(field.name()) instanceof String text
                ? name + " = " + Report.quote(text)
                : name;
        say(report, node.range(field.name()), setting, field, field.unserved() == Unserved.REFUSED);
      }
      for (Node block : node.blocks(field.name())) {
        boolean refused =
            field.unserved() == Unserved.REFUSED
                || field.attributesThatRefuse().stream().anyMatch(block::has);
        if (unserved && !isFilledIn(field, block)) {
          say(report, block.range(), "the " + name + " block", field, refused);
        }
        if (!(unserved && refused)) {
          walk(block, at, tasks, report);
        }
      }
    }
  }

  /** A value that is not even among the choices gets that error instead. */
  private static boolean isNewsworthy(Field field, @Nullable Object value) {
    return field.matters(value) && (field.choices().isEmpty() || field.choices().contains(value));
  }

  /** A driver serves a path only for its own tasks. */
  private boolean isServed(String path, List<Node> tasks) {
    return servedByHooks.contains(path)
        || (!tasks.isEmpty() && tasks.stream().allMatch(task -> isServedByDriver(path, task)));
  }

  private boolean isServedByDriver(String path, Node task) {
    Plugin driver = plugins.drivers().get(task.text("driver"));
    // A missing driver gets its own error; do not add what the intended one may well serve.
    return driver == null
        ? plugins.drivers().values().stream().anyMatch(any -> any.serves().contains(path))
        : driver.serves().contains(path);
  }

  /** Whether a block is, in full, what a client that canonicalizes jobs would have added. */
  private boolean isFilledIn(Field field, Node block) {
    if (!field.isImplied() && !field.isInherited()) {
      return false;
    }
    boolean heir =
        field.isInherited() && job.has(field.name()) && !job.block(field.name()).equals(block);
    for (Field attribute : block.shape().fields()) {
      Object inherited = heir ? job.block(field.name()).get(attribute.name()) : null;
      if (!Objects.equals(
          block.get(attribute.name()), inherited == null ? attribute.fallback() : inherited)) {
        return false;
      }
    }
    return true;
  }

  private static void say(Report report, Range range, String what, Field field, boolean refused) {
    String start = "Nothing installed acts on " + what;
    String advice = field.advice().isEmpty() ? "" : " " + field.advice();
    report.add(
        refused
            ? Diagnostic.error(
                range, start + ", and the job would run wrongly without it." + advice)
            : Diagnostic.warning(range, start + ", so it has no effect." + advice));
  }
}
