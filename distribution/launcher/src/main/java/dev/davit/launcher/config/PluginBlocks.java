package dev.davit.launcher.config;

import dev.davit.api.data.Data;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Range;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Value;
import dev.davit.jobspec.PluginDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The {@code plugin "NAME" { config { ... } }} blocks of a series of files. */
final class PluginBlocks {
  private static final String CONFIG = "config";

  private final Diagnostics diagnostics;
  private final List<Written> written = new ArrayList<>();

  /**
   * A plugin block, or a top-level block or attribute.
   *
   * @param block for an attribute: a config block that holds it
   * @param unclaimed unless it is a plugin block: what to do if it turns out to be no plugin's
   */
  private record Written(
      String name, EvaluatedBlock block, boolean isAttribute, @Nullable Runnable unclaimed) {}

  PluginBlocks(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void add(EvaluatedBlock block) {
    if (block.labels().size() == 1) {
      written.add(new Written(block.labels().getFirst(), block, false, null));
    } else {
      diagnostics.error(block.range(), "A plugin block takes one label, as in plugin \"NAME\" {}.");
    }
  }

  /**
   * Takes a top-level block for a plugin's settings, or for one of them, if a descriptor says so.
   * That is known only once the files have named the data folder, with its deployed bundles.
   */
  void addIfClaimed(EvaluatedBlock block, Runnable unclaimed) {
    written.add(new Written(block.type(), block, false, unclaimed));
  }

  void addIfClaimed(EvaluatedAttribute attribute, Runnable unclaimed) {
    EvaluatedBlock config =
        new EvaluatedBlock(
            CONFIG, List.of(), attribute.range(), List.of(attribute), List.of(), false);
    written.add(new Written(attribute.name(), config, true, unclaimed));
  }

  /** {@code plugin { config { ... } }} around the content of a block. */
  private static EvaluatedBlock asPlugin(EvaluatedBlock block) {
    return holding(
        "plugin",
        new EvaluatedBlock(
            CONFIG, block.labels(), block.range(), block.attributes(), block.blocks(), false));
  }

  private static EvaluatedBlock holding(String type, EvaluatedBlock inner) {
    return new EvaluatedBlock(type, List.of(), inner.range(), List.of(), List.of(inner), false);
  }

  private Map<String, List<EvaluatedBlock>> byName(KnownPlugins known) {
    Map<String, List<EvaluatedBlock>> byName = new LinkedHashMap<>();
    BiConsumer<String, EvaluatedBlock> add =
        (name, block) -> byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(block);
    for (Written each : written) {
      Runnable unclaimed = each.unclaimed();
      if (unclaimed == null) {
        add.accept(each.name(), each.block());
      } else if (!each.isAttribute()
          && known.versionsOf(each.name()).stream()
              .anyMatch(PluginDescriptor::hasTopLevelSettings)) {
        add.accept(each.name(), asPlugin(each.block()));
      } else {
        EvaluatedBlock config = each.isAttribute() ? each.block() : holding(CONFIG, each.block());
        known
            .ownerOf(each.name())
            .ifPresentOrElse(owner -> add.accept(owner, holding("plugin", config)), unclaimed);
      }
    }
    return byName;
  }

  /** The merged settings of each plugin, which must suit one of its known versions. */
  Map<String, Map<String, Object>> check(KnownPlugins known) {
    Map<String, Map<String, Object>> settings = new HashMap<>();
    byName(known)
        .forEach(
            (name, blocks) -> {
              List<PluginDescriptor> versions = known.versionsOf(name);
              if (versions.isEmpty()) {
                diagnostics.warning(
                    blocks.getFirst().range(),
                    "No plugin \"%s\" is installed, so its settings have no effect yet.%s"
                        .formatted(name, Suggestions.didYouMean(name, known.names())));
              }
              PluginDescriptor plugin =
                  versions.stream()
                      .filter(version -> suit(version, blocks))
                      .findFirst()
                      .or(() -> versions.stream().findFirst())
                      .orElseGet(KnownPlugins::withoutSchema);
              settings.put(name, read(plugin, blocks).toMap());
            });
    return settings;
  }

  private static boolean suit(PluginDescriptor plugin, List<EvaluatedBlock> blocks) {
    Diagnostics trial = new Diagnostics();
    new PluginBlocks(trial).read(plugin, blocks);
    return !trial.hasErrors();
  }

  private Data read(PluginDescriptor plugin, List<EvaluatedBlock> blocks) {
    Data merged = Data.EMPTY;
    for (EvaluatedBlock block : blocks) {
      for (EvaluatedBlock config : configsIn(block)) {
        merged = merge(merged, plugin.readSettings(config, diagnostics));
      }
    }
    try {
      plugin.settings(merged);
    } catch (IllegalArgumentException e) {
      diagnostics.error(blocks.getLast().range(), String.valueOf(e.getMessage()));
    }
    return merged;
  }

  private List<EvaluatedBlock> configsIn(EvaluatedBlock plugin) {
    List<EvaluatedBlock> configs = new ArrayList<>();
    for (EvaluatedAttribute attribute : plugin.attributes()) {
      if (attribute.name().equals(CONFIG) && attribute.value() instanceof Value.Mapping map) {
        configs.add(Merged.asBlock(attribute, map.entries()));
      } else if (attribute.name().equals("args")) {
        diagnostics.warning(
            attribute.range(), "A plugin's args do not apply to Davit, and are ignored.");
      } else {
        reportUnknown(attribute.name(), attribute.range());
      }
    }
    for (EvaluatedBlock block : plugin.blocks()) {
      if (!block.type().equals(CONFIG)) {
        reportUnknown(block.type(), block.range());
      } else if (block.labels().isEmpty()) {
        configs.add(block);
      } else {
        diagnostics.error(block.range(), "This block takes no label.");
      }
    }
    return configs;
  }

  private void reportUnknown(String name, Range range) {
    diagnostics.error(
        range, "A plugin block has no \"" + name + "\". Its settings go inside config { ... }.");
  }

  private static Data merge(Data earlier, Data later) {
    Data.Builder merged = earlier.toBuilder();
    for (String key : later.keys()) {
      merged.put(
          key,
          earlier.get(key) instanceof Data before && later.get(key) instanceof Data after
              ? merge(before, after)
              : later.get(key));
    }
    return merged.build();
  }
}
