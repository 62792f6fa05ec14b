package dev.davit.launcher.config;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.EvaluatedAttribute;
import dev.davit.hcl.EvaluatedBlock;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What a series of files says, each overriding the earlier ones key by key. */
final class Merged {
  private static final String PLUGIN = "plugin";
  private static final String STORE = "store";
  private static final Set<String> PATHS = knownPaths();

  private final Diagnostics diagnostics;
  private final Map<String, EvaluatedAttribute> values = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> maps = new HashMap<>();
  private final Set<String> warned = new HashSet<>();
  private final PluginBlocks plugins;
  private Optional<Range> storeBlock = Optional.empty();

  Merged(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.plugins = new PluginBlocks(diagnostics);
  }

  private static Set<String> knownPaths() {
    Set<String> paths = new HashSet<>(Settings.paths());
    paths.addAll(NomadSettings.paths());
    paths.addAll(List.of(Settings.META, Settings.OPTIONS, PLUGIN));
    return paths;
  }

  void add(EvaluatedBlock file) {
    addContent("", file);
  }

  /** Sets a value that comes from no file. */
  void set(Setting<?> setting, Value value) {
    Range nowhere = Source.of(setting.path(), "").range(0, 0);
    values.put(setting.path(), new EvaluatedAttribute(setting.path(), nowhere, value, nowhere));
  }

  private void addContent(String prefix, EvaluatedBlock block) {
    block.attributes().forEach(attribute -> addAttribute(prefix, attribute));
    block.blocks().forEach(inner -> addBlock(prefix, inner));
  }

  private void addAttribute(String prefix, EvaluatedAttribute attribute) {
    String path = prefix + attribute.name();
    if (attribute.value().isFailed()) {
      return;
    }
    if (attribute.name().contains(".")) {
      diagnostics.error(attribute.range(), "There is no setting with a dot in its name.");
    } else if (isScalar(path)) {
      values.put(path, attribute);
    } else if (isBlock(path)) {
      read(path, attribute, Value::asMap)
          .ifPresent(entries -> addBlock(prefix, asBlock(attribute, entries)));
    } else if (prefix.isEmpty() && attribute.value() instanceof Value.Mapping map) {
      addBlock(prefix, asBlock(attribute, map.entries()));
    } else if (prefix.isEmpty() || prefix.equals("client.")) {
      plugins.addIfClaimed(attribute, () -> passOver(prefix, attribute.name(), attribute.range()));
    } else {
      passOver(prefix, attribute.name(), attribute.range());
    }
  }

  /** {@code name = { ... }} means the same as {@code name { ... }}. */
  static EvaluatedBlock asBlock(EvaluatedAttribute attribute, Map<String, Value> entries) {
    Range range = attribute.range();
    List<EvaluatedAttribute> attributes =
        entries.entrySet().stream()
            .map(entry -> new EvaluatedAttribute(entry.getKey(), range, entry.getValue(), range))
            .toList();
    return new EvaluatedBlock(attribute.name(), List.of(), range, attributes, List.of(), false);
  }

  private void addBlock(String prefix, EvaluatedBlock block) {
    String path = prefix + block.type();
    if (path.equals(PLUGIN)) {
      plugins.add(block);
    } else if (path.equals(STORE)) {
      addStore(block);
    } else if (isScalar(path)) {
      diagnostics.error(block.range(), path + " is not a block. Write " + block.type() + " = ...");
    } else if (!isBlock(path)
        && (prefix.isEmpty() || prefix.equals("client."))
        && NomadSettings.refusalAt(path).isEmpty()) {
      plugins.addIfClaimed(block, () -> passOver(prefix, block.type(), block.range()));
    } else if (!isBlock(path)) {
      passOver(prefix, block.type(), block.range());
    } else if (!block.labels().isEmpty()) {
      diagnostics.error(block.range(), "A " + path + " block takes no label.");
    } else if (isMap(path)) {
      addEntries(path, block);
    } else {
      addContent(path + ".", block);
    }
  }

  private void addStore(EvaluatedBlock block) {
    if (block.labels().equals(List.of("etcd"))) {
      storeBlock = Optional.of(block.range());
      addContent(STORE + ".", block);
    } else {
      diagnostics.error(
          block.range(),
          "Write store \"etcd\" { ... }, or no store block for an agent that is alone.");
    }
  }

  Optional<Range> storeBlock() {
    return storeBlock;
  }

  private void addEntries(String path, EvaluatedBlock block) {
    Map<String, String> map = maps.computeIfAbsent(path, _ -> new LinkedHashMap<>());
    for (EvaluatedAttribute entry : block.attributes()) {
      read(path + "." + entry.name(), entry, Value::asString)
          .ifPresent(text -> map.put(entry.name(), text));
    }
    for (EvaluatedBlock inner : block.blocks()) {
      diagnostics.error(inner.range(), path + " holds only NAME = VALUE pairs.");
    }
  }

  private void passOver(String prefix, String name, Range range) {
    String path = prefix + name;
    Optional<String> refusal = NomadSettings.refusalAt(path);
    if (refusal.isPresent()) {
      diagnostics.error(range, path + " is refused. " + refusal.get());
    } else if (!NomadSettings.paths().contains(path)) {
      diagnostics.error(range, "There is no setting " + path + "." + suggestion(prefix, name));
    } else if (warned.add(path)) {
      diagnostics.warning(range, path + " does not apply to Davit, and is ignored.");
    }
  }

  private static String suggestion(String prefix, String name) {
    List<String> siblings =
        PATHS.stream()
            .filter(path -> path.startsWith(prefix))
            .map(path -> path.substring(prefix.length()).split("\\.", -1)[0])
            .toList();
    return Settings.paths().stream()
        .filter(path -> path.equals(name) || path.endsWith("." + name))
        .min(String::compareTo)
        .map(
            path ->
                path.equals(name)
                    ? " It belongs outside every block."
                    : " Did you mean " + path + "?")
        .orElseGet(() -> Suggestions.didYouMean(name, siblings));
  }

  private static boolean isScalar(String path) {
    return Settings.at(path).isPresent() || NomadSettings.switchAt(path).isPresent();
  }

  private static boolean isMap(String path) {
    return path.equals(Settings.META) || path.equals(Settings.OPTIONS);
  }

  private static boolean isBlock(String path) {
    return isMap(path)
        || path.equals(PLUGIN)
        || PATHS.stream().anyMatch(known -> known.startsWith(path + "."));
  }

  /** Reports the switches that the last word on them leaves in a position that is refused. */
  void checkSwitches() {
    values.forEach(
        (path, attribute) ->
            NomadSettings.switchAt(path).ifPresent(rule -> checkSwitch(path, attribute, rule)));
  }

  private void checkSwitch(String path, EvaluatedAttribute attribute, NomadSettings.Switch rule) {
    read(path, attribute, Value::asBool)
        .filter(position -> position != rule.harmless())
        .ifPresent(
            position ->
                diagnostics.error(
                    attribute.range(), path + " = " + position + " is refused. " + rule.refusal()));
  }

  <T> T get(Setting<T> setting) {
    return get(setting, setting.reader());
  }

  /** Reads a setting more strictly than it usually is. */
  <T> T get(Setting<T> setting, Function<Value, T> reader) {
    return Optional.ofNullable(values.get(setting.path()))
        .flatMap(attribute -> read(setting.path(), attribute, reader))
        .orElse(setting.fallback());
  }

  Optional<Range> placeOf(Setting<?> setting) {
    return Optional.ofNullable(values.get(setting.path())).map(EvaluatedAttribute::range);
  }

  Map<String, String> map(String path) {
    return Map.copyOf(maps.getOrDefault(path, Map.of()));
  }

  PluginBlocks plugins() {
    return plugins;
  }

  private <T> Optional<T> read(String path, EvaluatedAttribute attribute, Function<Value, T> as) {
    try {
      return attribute.value().isFailed()
          ? Optional.empty()
          : Optional.of(as.apply(attribute.value()));
    } catch (ValueException e) {
      diagnostics.error(attribute.valueRange(), "Wrong value for " + path + ". " + e.getMessage());
      return Optional.empty();
    }
  }
}
