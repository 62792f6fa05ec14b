package dev.davit.jobspec.plugin;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Plugins by name, and which hooks a job calls for. */
public record Plugins(
    Map<String, Plugin> drivers, Map<String, Plugin> hooks, Map<String, Plugin> extensions) {
  /** Starts the meta keys {@code davit.hook.NAME.KEY}. */
  public static final String HOOK_META = "davit.hook.";

  /** Of two with one name, the earlier counts. */
  public static Plugins of(Collection<Plugin> plugins) {
    Plugins result = new Plugins(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    for (Plugin plugin : plugins) {
      Map<String, Plugin> ofItsKind =
          switch (plugin.kind()) {
            case "driver" -> result.drivers;
            case "hook" -> result.hooks;
            default -> result.extensions;
          };
      ofItsKind.putIfAbsent(plugin.name(), plugin);
    }
    return result;
  }

  public List<Plugin> all() {
    return Stream.of(drivers, hooks, extensions)
        .flatMap(byName -> byName.values().stream())
        .toList();
  }

  /** The hook that a meta key configures. */
  public static Optional<String> hookOfMetaKey(String key) {
    int end = key.indexOf('.', HOOK_META.length());
    return key.startsWith(HOOK_META) && end > 0
        ? Optional.of(key.substring(HOOK_META.length(), end))
        : Optional.empty();
  }

  public Map<String, Set<String>> hooksNeeded(Job job, Group group) {
    Map<String, Set<String>> needed = new LinkedHashMap<>();
    for (Task task : group.tasks()) {
      Set<String> names = new TreeSet<>();
      for (Plugin hook : hooks.values()) {
        if (hook.isNeededBy(job, group, task)) {
          names.add(hook.name());
        }
      }
      for (Data owner : List.of(group.data(), task.data())) {
        owner.blocks("hook").forEach(block -> names.add(block.text("name")));
        owner.block("meta").keys().forEach(key -> hookOfMetaKey(key).ifPresent(names::add));
      }
      needed.put(task.name(), Collections.unmodifiableSet(names));
    }
    return Collections.unmodifiableMap(needed);
  }
}
