package dev.davit.lifecycle.plugins;

import dev.davit.api.Plugin;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import dev.davit.api.hook.AllocationHookFactory;
import dev.davit.api.hook.HookFactory;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.jobspec.PluginDescriptor;
import dev.davit.lifecycle.Plugins;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;

/**
 * A plugin that a bundle has published, and what it says of itself. That is asked once, so the core
 * can use it without calling the plugin again.
 */
public record Offer(
    Plugin plugin,
    Bundle bundle,
    String name,
    int stateFormat,
    Set<Plugins.Kind> kinds,
    HookOrder.Position position,
    Set<Capability> capabilities,
    boolean appliesToAll,
    Optional<PluginDescriptor> descriptor) {

  // A name is also that of the plugin's folder.
  private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");

  /** Calls the plugin, so it belongs inside a {@link Guard}. */
  static Offer of(
      Plugin plugin, Bundle bundle, Function<String, Optional<PluginDescriptor>> schema) {
    String name = Objects.requireNonNull(plugin.name(), "the plugin has no name");
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a plugin's name has 1 to 64 letters, digits, _ and -, unlike \"" + name + "\"");
    }
    Set<Plugins.Kind> kinds = EnumSet.noneOf(Plugins.Kind.class);
    Set<Capability> capabilities = Set.of();
    if (plugin instanceof Driver driver) {
      kinds.add(Plugins.Kind.DRIVER);
      capabilities = Set.copyOf(driver.capabilities());
    }
    if (plugin instanceof AllocationHookFactory) {
      kinds.add(Plugins.Kind.ALLOCATION_HOOK);
    }
    if (plugin instanceof TaskHookFactory) {
      kinds.add(Plugins.Kind.TASK_HOOK);
    }
    if (kinds.isEmpty()) {
      kinds.add(Plugins.Kind.EXTENSION);
    }
    HookOrder.Position position =
        plugin instanceof HookFactory hook
            ? new HookOrder.Position(
                name,
                Objects.requireNonNull(hook.stage(), "the hook has no stage"),
                Set.copyOf(hook.after()),
                Set.copyOf(hook.before()))
            : new HookOrder.Position(name, Stage.CUSTOM, Set.of(), Set.of());
    return new Offer(
        plugin,
        bundle,
        name,
        plugin.stateFormat(),
        kinds,
        position,
        capabilities,
        Defaults.keptBy(plugin).contains("appliesTo"),
        schema.apply(name));
  }

  static String label(Bundle bundle) {
    return bundle.getSymbolicName() + " " + bundle.getVersion();
  }

  public boolean is(Plugins.Kind kind) {
    return kinds.contains(kind);
  }

  /** The names of those of one kind, in the order in which they run. */
  static List<String> order(Collection<Offer> offers, Plugins.Kind kind) throws PluginFailure {
    return HookOrder.sort(
        offers.stream().filter(offer -> offer.is(kind)).map(Offer::position).toList());
  }
}
