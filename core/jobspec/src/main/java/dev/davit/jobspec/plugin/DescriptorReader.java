package dev.davit.jobspec.plugin;

import dev.davit.hcl.Attribute;
import dev.davit.hcl.Block;
import dev.davit.hcl.Body;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Dialect;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Range;
import dev.davit.hcl.Source;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.jobspec.PluginClasses;
import dev.davit.jobspec.codec.OpaqueBody;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a bundle's {@code plugins.hcl}. */
public final class DescriptorReader {
  private static final long FORMAT = 1;
  private static final String TOP_LEVEL = "top_level_settings";
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  private final Diagnostics diagnostics;
  private final PluginClasses classes;

  public DescriptorReader(Diagnostics diagnostics, PluginClasses classes) {
    this.classes = classes;
    this.diagnostics = diagnostics;
  }

  public List<Plugin> read(Source source) {
    Body file = Hcl.parse(source, Dialect.STRICT, diagnostics);
    if (diagnostics.hasErrors() || !hasKnownFormat(file, source)) {
      return List.of();
    }
    List<String> kinds = List.of("driver", "hook", "extension");
    allow(file, List.of("format"), kinds);
    List<Plugin> plugins = new ArrayList<>();
    for (String kind : kinds) {
      named(file, kind, new HashSet<>()).forEach((name, block) -> plugins.add(plugin(name, block)));
    }
    return plugins;
  }

  private boolean hasKnownFormat(Body file, Source source) {
    Optional<Long> format = value(file, "format", Value::asLong);
    if (format.equals(Optional.of(FORMAT))) {
      return true;
    }
    Range range = file.attribute("format").map(Attribute::range).orElse(source.range(0, 0));
    diagnostics.error(
        range, "This version of Davit reads only descriptors with format = " + FORMAT + ".");
    return false;
  }

  private Plugin plugin(String name, Block block) {
    Body body = block.body();
    switch (block.type()) {
      case "driver" ->
          allow(body, List.of("serves", "check", TOP_LEVEL), List.of("config", "settings"));
      case "hook" ->
          allow(
              body,
              List.of("serves", "always", "check", "mutator", TOP_LEVEL),
              List.of("config", "settings"));
      default -> allow(body, List.of(TOP_LEVEL), List.of("settings"));
    }
    if (!NAME.matcher(name).matches()) {
      diagnostics.error(
          block.range(), "A plugin's name has 1 to 64 letters, digits, \"_\" and \"-\".");
    }
    List<String> serves = value(body, "serves", DescriptorReader::texts).orElse(List.of());
    Optional<Value> topLevel = value(body, TOP_LEVEL, Function.identity());
    boolean namesBlocks = topLevel.filter(Value.Sequence.class::isInstance).isPresent();
    for (String path : serves) {
      Range range = body.attribute("serves").orElseThrow().expression().range();
      ServedPaths.mistake(path)
          .ifPresent(
              why -> diagnostics.error(range, "\"" + path + "\" is no part of a job. " + why));
    }
    return new Plugin(
        name,
        block.type(),
        flag(body, "always"),
        Set.copyOf(serves),
        schema(body, "config"),
        schema(body, "settings"),
        !namesBlocks && flag(body, TOP_LEVEL),
        namesBlocks ? value(body, TOP_LEVEL, DescriptorReader::texts).orElse(List.of()) : List.of(),
        value(body, "check", given -> new CheckClass(given.asString(), classes)).orElse(null),
        value(body, "mutator", given -> new CheckClass(given.asString(), classes)).orElse(null));
  }

  private @Nullable ConfigSchema schema(Body plugin, String type) {
    ConfigSchema schema = null;
    for (Block block : plugin.blocks(type)) {
      if (schema != null || !block.labels().isEmpty()) {
        diagnostics.error(
            block.range(), "A plugin has at most one " + type + " block, with no label.");
      }
      schema = schema(block.body(), List.of());
    }
    return schema;
  }

  private ConfigSchema schema(Body body, List<String> ownAttributes) {
    allow(body, ownAttributes, List.of("attribute", "block"));
    Set<String> taken = new HashSet<>();
    Map<String, ConfigSchema.Attribute> attributes = new LinkedHashMap<>();
    named(body, "attribute", taken)
        .forEach((name, block) -> attributes.put(name, attribute(block)));
    Map<String, ConfigSchema.Block> blocks = new LinkedHashMap<>();
    named(body, "block", taken).forEach((name, block) -> blocks.put(name, nested(block.body())));
    return new ConfigSchema(attributes, blocks);
  }

  private ConfigSchema.Block nested(Body body) {
    ConfigSchema schema = schema(body, List.of("required", "repeated", "labelled"));
    return new ConfigSchema.Block(
        schema, flag(body, "required"), flag(body, "repeated"), flag(body, "labelled"));
  }

  private ConfigSchema.Attribute attribute(Block block) {
    Body body = block.body();
    allow(body, List.of("type", "required", "default"), List.of());
    Type type =
        body.attribute("type")
            .map(given -> Hcl.type(given.expression(), diagnostics))
            .orElse(Type.ANY);
    Coercion coercion = new Coercion(Coercion.Stage.FINAL);
    Object fallback =
        value(body, "default", Function.identity())
            .filter(given -> !given.isNull())
            .map(given -> coercion.value(type, OpaqueBody.plain(given), "The default"))
            .orElse(null);
    coercion.mistakes().forEach(mistake -> diagnostics.error(block.range(), mistake.message()));
    return new ConfigSchema.Attribute(type, flag(body, "required"), fallback);
  }

  private Map<String, Block> named(Body body, String type, Set<String> taken) {
    Map<String, Block> named = new LinkedHashMap<>();
    for (Block block : body.blocks(type)) {
      if (block.labels().size() != 1) {
        diagnostics.error(block.range(), "This block takes one label, its name.");
      } else if (taken.add(block.labels().getFirst())) {
        named.put(block.labels().getFirst(), block);
      } else {
        diagnostics.error(block.range(), "This name is declared twice.");
      }
    }
    return named;
  }

  private static List<String> texts(Value list) {
    return list.asList().stream().map(Value::asString).toList();
  }

  private boolean flag(Body body, String name) {
    return value(body, name, Value::asBool).orElse(false);
  }

  private <T> Optional<T> value(Body body, String name, Function<Value, T> convert) {
    Optional<Attribute> attribute = body.attribute(name);
    try {
      return attribute
          .map(given -> Hcl.value(given.expression(), diagnostics))
          .filter(value -> !value.isFailed())
          .map(convert);
    } catch (ValueException e) {
      diagnostics.error(attribute.orElseThrow().range(), name + ": " + e.getMessage());
      return Optional.empty();
    }
  }

  private void allow(Body body, List<String> attributes, List<String> blocks) {
    body.attributes().forEach(attribute -> allow(attribute.name(), attribute.range(), attributes));
    body.blocks().forEach(block -> allow(block.type(), block.range(), blocks));
  }

  private void allow(String name, Range range, List<String> known) {
    if (!known.contains(name)) {
      diagnostics.error(
          range, "\"" + name + "\" is not known here." + Suggestions.didYouMean(name, known));
    }
  }
}
