package dev.davit.jobspec.plugin;

import dev.davit.hcl.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a plugin takes in a block of configuration, in the order declared. */
public record ConfigSchema(Map<String, Attribute> attributes, Map<String, Block> blocks) {
  /** An attribute; its default is already of its type. */
  public record Attribute(Type type, boolean required, @Nullable Object fallback) {}

  /** A nested block. */
  public record Block(ConfigSchema schema, boolean required, boolean repeated, boolean labelled) {}

  /** An object type as a schema. Any of its attributes may be left out. */
  static ConfigSchema ofObject(Map<String, Type> types) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    types.forEach((name, type) -> attributes.put(name, new Attribute(type, false, null)));
    return new ConfigSchema(attributes, Map.of());
  }
}
