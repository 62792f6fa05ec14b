package dev.davit.shell.commands;

import dev.davit.api.hook.Stage;
import dev.davit.lifecycle.Plugins;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.felix.service.command.Descriptor;
import org.osgi.framework.Bundle;

/** Shows the node's drivers and hooks. */
public final class PluginCommands {
  private final Plugins plugins;

  PluginCommands(Plugins plugins) {
    this.plugins = plugins;
  }

  @Descriptor("list the drivers, with their bundles")
  public String drivers() {
    Columns table = new Columns("Name", "Bundle", "Version", "ID", "Tasks", "State");
    for (Plugins.Listing plugin : plugins.list()) {
      // One of no kind was refused before it could say which it is.
      if (plugin.kinds().contains(Plugins.Kind.DRIVER) || plugin.kinds().isEmpty()) {
        table.add(row(plugin, plugin.name()));
      }
    }
    return table.toString();
  }

  @Descriptor("list the hooks in the order in which they run, with their bundles")
  public String hooks() {
    Columns table =
        new Columns("Name", "For", "Stage", "Bundle", "Version", "ID", "Tasks", "State");
    List<String> stages = Stage.inOrder().stream().map(Stage::toString).toList();
    // One that is both kinds of hook is listed once, among the allocation hooks.
    List<Plugins.Listing> all =
        plugins.list().stream()
            .sorted(Comparator.comparingInt(plugin -> stages.indexOf(plugin.stage())))
            .toList();
    for (Plugins.Kind kind : List.of(Plugins.Kind.ALLOCATION_HOOK, Plugins.Kind.TASK_HOOK)) {
      String scope = kind == Plugins.Kind.TASK_HOOK ? "task" : "allocation";
      all.stream()
          .filter(plugin -> plugin.kinds().contains(kind))
          .forEach(plugin -> table.add(row(plugin, plugin.name(), scope, plugin.stage())));
    }
    all.stream()
        .filter(plugin -> plugin.kinds().isEmpty())
        .forEach(plugin -> table.add(row(plugin, plugin.name(), "", "")));
    return table.toString();
  }

  private static Object[] row(Plugins.Listing plugin, Object... first) {
    Bundle bundle = plugin.bundle();
    String state =
        plugin.problem().isEmpty()
            ? "running"
            : (plugin.running() ? "unavailable: " : "refused: ") + plugin.problem();
    Stream<Object> rest =
        Stream.of(
            bundle.getSymbolicName(),
            bundle.getVersion(),
            bundle.getBundleId(),
            plugin.tasks().size(),
            state);
    return Stream.concat(Stream.of(first), rest).toArray();
  }
}
