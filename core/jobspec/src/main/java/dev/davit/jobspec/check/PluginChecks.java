package dev.davit.jobspec.check;

import dev.davit.api.data.Data;
import dev.davit.api.job.BlockCheck;
import dev.davit.api.job.CheckedBlock;
import dev.davit.api.job.Task;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Range;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.plugin.CheckClass;
import dev.davit.jobspec.plugin.Coercion;
import dev.davit.jobspec.plugin.ConfigSchema;
import dev.davit.jobspec.plugin.Plugin;
import dev.davit.jobspec.plugin.Plugins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs plugins' own checks: a hook's on the blocks that it serves, a driver's on its tasks. */
final class PluginChecks {
  private static final Pattern HEREDOC_START = Pattern.compile("<<-?[\\w-]+$");

  private PluginChecks() {}

  /** A job, a group or a task, under the word that starts its paths. */
  record Owner(String scope, Node node, Report report) {}

  static void run(Plugins plugins, List<Owner> owners, Diagnostics diagnostics) {
    for (Plugin plugin : plugins.all()) {
      CheckClass check = plugin.check();
      List<Served> blocks = check == null ? List.of() : servedBy(plugin, owners);
      if (check == null || blocks.isEmpty()) {
        continue;
      }
      try {
        check.classes().lend(check.name(), type -> checkAll(type, blocks));
      } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        // A wrong job may well trip a check. The exception's message may quote a secret.
        if (!diagnostics.hasErrors()) {
          blocks
              .getFirst()
              .warn(
                  "",
                  "The check of %s failed with %s, so its blocks may hold mistakes."
                      .formatted(plugin, e.getClass().getSimpleName()));
        }
      }
    }
  }

  private static void checkAll(Class<?> type, List<Served> blocks) throws Exception {
    BlockCheck check = type.asSubclass(BlockCheck.class).getConstructor().newInstance();
    for (Served block : blocks) {
      check.check(block);
    }
  }

  private static List<Served> servedBy(Plugin plugin, List<Owner> owners) {
    if (plugin.isDriver()) {
      return owners.stream()
          .filter(owner -> owner.scope().equals("task"))
          .filter(task -> task.node().text("driver").equals(plugin.name()))
          .map(task -> new Served("task", task.node(), task.report()))
          .toList();
    }
    List<Served> served = new ArrayList<>();
    owners.forEach(owner -> configOf(plugin, owner).ifPresent(served::add));
    for (String path : new TreeSet<>(plugin.serves())) {
      List<String> names = List.of(path.split("\\.", -1));
      for (Owner owner : owners) {
        Stream<Node> nodes =
            Stream.of(owner.node()).filter(_ -> owner.scope().equals(names.getFirst()));
        for (String name : names.subList(1, names.size())) {
          nodes = nodes.flatMap(node -> node.blocks(name).stream());
        }
        nodes.forEach(node -> served.add(new Served(path, node, owner.report())));
      }
    }
    return served;
  }

  /** A hook's own block or meta keys, if they suit its schema, which takes something. */
  private static Optional<Served> configOf(Plugin hook, Owner owner) {
    ConfigSchema schema = hook.configSchema();
    boolean takesNothing =
        schema != null && schema.attributes().isEmpty() && schema.blocks().isEmpty();
    Optional<Data> written =
        takesNothing ? Optional.empty() : new Task(owner.node().toData()).hookConfig(hook.name());
    if (written.isEmpty()) {
      return Optional.empty();
    }
    Coercion coercion = new Coercion(Coercion.Stage.SUBMITTED);
    Data config = schema == null ? written.get() : coercion.block(schema, written.get(), "");
    Optional<Node> block =
        owner.node().blocks("hook").stream()
            .filter(it -> it.name().equals(hook.name()))
            .findFirst();
    String prefix = block.isPresent() ? "config." : "meta." + Plugins.HOOK_META + hook.name() + ".";
    return Optional.of(
            new Served("hook", config, block.orElse(owner.node()), prefix, owner.report()))
        .filter(_ -> coercion.mistakes().isEmpty());
  }

  /** The prefix leads from the node to the data's attributes. */
  private record Served(String path, Data data, Node node, String prefix, Report report)
      implements CheckedBlock {
    Served(String path, Node node, Report report) {
      this(path, node.toData(), node, "", report);
    }

    @Override
    public void refuse(String attribute, String message) {
      report.error(node, prefix + attribute, message);
    }

    @Override
    public void warn(String attribute, String message) {
      report.add(Diagnostic.warning(node.range(prefix + attribute), message));
    }

    @Override
    public void warn(String attribute, int line, String message) {
      report.add(Diagnostic.warning(lineOf(attribute, line), message));
    }

    /** Only a heredoc with as many lines as its value shows where a line of that is. */
    private Range lineOf(String attribute, int line) {
      Range whole = node.range(prefix + attribute);
      List<String> written = whole.text().lines().toList();
      long lines = data.get(attribute) instanceof String text ? text.lines().count() : 0;
      if (line < 1
          || written.size() != lines + 2
          || !HEREDOC_START.matcher(written.getFirst()).find()) {
        return whole;
      }
      int index = Math.min(line, written.size() - 1);
      int start =
          whole.start() + written.stream().limit(index).mapToInt(it -> it.length() + 1).sum();
      String text = written.get(index);
      return whole
          .source()
          .range(start + text.length() - text.stripLeading().length(), start + text.length());
    }
  }
}
