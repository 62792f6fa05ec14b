package dev.davit.jobspec.check;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.codec.Node;
import dev.davit.jobspec.plugin.Coercion;
import dev.davit.jobspec.plugin.Plugin;
import dev.davit.jobspec.plugin.Plugins;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Checks that the drivers and hooks which a job names exist, and that their config suits them. */
final class PluginRules {
  private final Plugins plugins;

  PluginRules(Plugins plugins) {
    this.plugins = plugins;
  }

  void job(Node job, Report report) {
    for (String key : job.map("meta").keys()) {
      if (key.startsWith(Plugins.HOOK_META)) {
        report.error(
            job, "meta." + key, Report.quote(key) + " belongs in the meta of a group or a task.");
      }
    }
  }

  void driver(Node task, Report report) {
    if (task.has("driver")) {
      find(plugins.drivers(), "driver", task.text("driver"), task, "driver", report)
          .ifPresent(driver -> config(driver, task, report));
    }
  }

  /** Checks those of a group or a task. */
  void hooks(Node owner, Report report) {
    FieldRules.uniqueNames(owner.blocks("hook"), "hook", report);
    for (Node block : owner.blocks("hook")) {
      find(plugins.hooks(), "hook", block.name(), block, "name", report)
          .ifPresent(hook -> config(hook, block, report));
    }
    Map<String, Data.Builder> configs = new LinkedHashMap<>();
    for (String key : owner.map("meta").keys()) {
      Optional<String> hook = Plugins.hookOfMetaKey(key);
      if (hook.isPresent()) {
        String setting = key.substring((Plugins.HOOK_META + hook.get() + ".").length());
        configs
            .computeIfAbsent(hook.get(), _ -> Data.builder())
            .put(setting, owner.map("meta").get(key));
      } else if (key.startsWith(Plugins.HOOK_META)) {
        report.error(
            owner, "meta." + key, Report.quote(key) + " must have the form davit.hook.NAME.KEY.");
      }
    }
    configs.forEach((name, config) -> metaConfig(owner, name, config.build(), report));
  }

  private void metaConfig(Node owner, String name, Data config, Report report) {
    String path = "meta." + Plugins.HOOK_META + name;
    String firstKey = path + "." + config.keys().iterator().next();
    if (owner.blocks("hook").stream().anyMatch(block -> block.name().equals(name))) {
      report.error(
          owner,
          firstKey,
          "The hook " + Report.quote(name) + " has both a block and meta keys. Keep one of them.");
    }
    find(plugins.hooks(), "hook", name, owner, firstKey, report)
        .ifPresent(hook -> check(hook, config, owner, path, report));
  }

  private static void config(Plugin plugin, Node owner, Report report) {
    check(plugin, owner.map("config"), owner, "config", report);
  }

  private static void check(Plugin plugin, Data config, Node owner, String path, Report report) {
    if (plugin.configSchema() == null) {
      return;
    }
    Coercion coercion = new Coercion(Coercion.Stage.SUBMITTED);
    coercion.block(plugin.configSchema(), config, path);
    for (Coercion.Mistake mistake : coercion.mistakes()) {
      if (!(mistake.missing() && owner.isDoubtful(path))) {
        report.add(
            Diagnostic.error(
                owner.range(mistake.path()), "For " + plugin + ", " + mistake.message()));
      }
    }
  }

  private static Optional<Plugin> find(
      Map<String, Plugin> known, String kind, String name, Node node, String key, Report report) {
    Plugin plugin = known.get(name);
    if (plugin == null) {
      String hint = Suggestions.didYouMean(name, known.keySet());
      if (hint.isEmpty() && !known.isEmpty()) {
        hint = " These are: " + String.join(", ", known.keySet()) + ".";
      }
      report.error(
          node, key, "No " + kind + " named " + Report.quote(name) + " is installed." + hint);
    }
    return Optional.ofNullable(plugin);
  }
}
