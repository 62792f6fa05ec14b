package dev.davit.jobspec.plugin;

import dev.davit.api.data.Data;
import dev.davit.hcl.Suggestions;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.jobspec.codec.OpaqueBody;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts data to a plugin's schema. Its complaints quote no value, since any may be a secret. */
public final class Coercion {
  /** How far along the data is. */
  public enum Stage {
    /** One of several files' share: nothing is required, and no default is added. */
    PARTIAL,
    /** Before interpolation: a text that holds a run-time reference may become any scalar. */
    SUBMITTED,
    FINAL
  }

  /**
   * A mistake in the data.
   *
   * @param path its keys and list indexes, joined by dots
   * @param missing whether it is that something required is not there
   */
  public record Mistake(String path, String message, boolean missing) {}

  private final Stage stage;
  private final List<Mistake> mistakes = new ArrayList<>();

  public Coercion(Stage stage) {
    this.stage = stage;
  }

  public List<Mistake> mistakes() {
    return mistakes;
  }

  public Data block(ConfigSchema schema, Data data, String path) {
    Set<String> absent = new HashSet<>(schema.attributes().keySet());
    absent.addAll(schema.blocks().keySet());
    absent.removeAll(data.keys());
    for (String key : data.keys()) {
      if (!schema.attributes().containsKey(key) && !schema.blocks().containsKey(key)) {
        List<String> known = new ArrayList<>(schema.attributes().keySet());
        known.addAll(schema.blocks().keySet());
        complain(path + "." + key, "is not known." + Suggestions.didYouMean(key, known));
        Suggestions.closest(key, known).ifPresent(absent::remove);
      }
    }
    Data.Builder result = Data.builder();
    schema
        .attributes()
        .forEach(
            (key, attribute) -> {
              require(attribute.required() && absent.contains(key), path + "." + key);
              Object fallback = stage == Stage.PARTIAL ? null : attribute.fallback();
              result.put(
                  key,
                  data.has(key)
                      ? value(attribute.type(), data.get(key), path + "." + key)
                      : fallback);
            });
    schema
        .blocks()
        .forEach(
            (key, block) -> {
              boolean none = absent.contains(key) || List.of().equals(data.get(key));
              require(block.required() && none, path + "." + key);
              result.put(key, blocks(block, data.get(key), path + "." + key));
            });
    return result.build();
  }

  private @Nullable Object blocks(ConfigSchema.Block block, @Nullable Object value, String path) {
    if (value == null) {
      return null;
    }
    if (block.labelled()) {
      return labelled(block.schema(), value, path);
    }
    List<Data> bodies = new ArrayList<>();
    for (Object item : value instanceof List<?> list ? list : List.of(value)) {
      if (!(item instanceof Data body)) {
        return mismatch("a block", item, path);
      }
      String at = value instanceof List ? path + "." + bodies.size() : path;
      bodies.add(block(block.schema(), body, at));
    }
    if (block.repeated()) {
      return bodies;
    }
    if (bodies.size() > 1) {
      mistakes.add(new Mistake(path + ".1", readable(path) + " can be given only once.", false));
    }
    return bodies.isEmpty() ? null : bodies.getFirst();
  }

  /** Gives the bodies by label. */
  private @Nullable Object labelled(ConfigSchema schema, Object value, String path) {
    Data.Builder bodies = Data.builder();
    List<?> items = value instanceof List<?> list ? list : List.of(value);
    for (int i = 0; i < items.size(); i++) {
      if (!(items.get(i) instanceof Data byLabel)) {
        return mismatch("a block", items.get(i), path);
      }
      for (String label : byLabel.keys()) {
        Object inner = byLabel.get(label);
        if (!((inner instanceof List<?> list && list.size() == 1 ? list.getFirst() : inner)
            instanceof Data body)) {
          complain(path + "." + i, "takes one label, its name.");
          return null;
        }
        bodies.put(label, block(schema, body, path + "." + (value instanceof List ? i : label)));
      }
    }
    return bodies.build();
  }

  @Nullable Object value(Type type, @Nullable Object value, String path) {
    return switch (type) {
      case Type.Simple simple -> simple == Type.Simple.ANY ? value : scalar(simple, value, path);
      case Type.ListOf(Type element) -> list(element, value, path);
      case Type.SetOf(Type element) ->
          list(element, value, path) instanceof List<?> items
              ? new ArrayList<>(new LinkedHashSet<>(items))
              : null;
      case Type.TupleOf(List<Type> elements) -> tuple(elements, value, path);
      case Type.MapOf(Type element) -> map(element, value, path);
      case Type.ObjectOf(Map<String, Type> attributes) ->
          entries(value, path) instanceof Data data
              ? block(ConfigSchema.ofObject(attributes), data, path)
              : null;
    };
  }

  private @Nullable Object scalar(Type.Simple type, @Nullable Object value, String path) {
    if (stage == Stage.SUBMITTED && value instanceof String text && text.contains("${")) {
      return value;
    }
    String expected = type == Type.Simple.BOOL ? "true or false" : "a " + type;
    try {
      return switch (value) {
        case String text -> OpaqueBody.plain(Value.of(text).convert(type));
        case Long number -> OpaqueBody.plain(Value.of(number).convert(type));
        case Double number -> OpaqueBody.plain(Value.of(BigDecimal.valueOf(number)).convert(type));
        case Boolean flag -> OpaqueBody.plain(Value.of(flag).convert(type));
        case null, default -> mismatch(expected, value, path);
      };
    } catch (ValueException e) {
      return mismatch(expected, value, path);
    }
  }

  private @Nullable Object list(Type element, @Nullable Object value, String path) {
    boolean holdsBlocks = element instanceof Type.MapOf || element instanceof Type.ObjectOf;
    if (!((holdsBlocks && value instanceof Data ? List.of(value) : value)
        instanceof List<?> items)) {
      return mismatch("a list", value, path);
    }
    List<@Nullable Object> result = new ArrayList<>();
    items.forEach(item -> result.add(value(element, item, path + "." + result.size())));
    return result;
  }

  private @Nullable Object tuple(List<Type> elements, @Nullable Object value, String path) {
    if (!(value instanceof List<?> items) || items.size() != elements.size()) {
      return mismatch("a list of " + elements.size() + " elements", value, path);
    }
    List<@Nullable Object> result = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      result.add(value(elements.get(i), items.get(i), path + "." + i));
    }
    return result;
  }

  private @Nullable Object map(Type element, @Nullable Object value, String path) {
    if (!(entries(value, path) instanceof Data data)) {
      return null;
    }
    Data.Builder result = Data.builder();
    data.keys().forEach(key -> result.put(key, value(element, data.get(key), path + "." + key)));
    return result.build();
  }

  /** A map may also be written as one or more blocks. */
  private @Nullable Object entries(@Nullable Object value, String path) {
    if (value instanceof Data) {
      return value;
    }
    if (!(value instanceof List<?> parts) || !parts.stream().allMatch(Data.class::isInstance)) {
      return mismatch("a map", value, path);
    }
    Data.Builder merged = Data.builder();
    for (Object item : parts) {
      Data part = (Data) item;
      part.keys().forEach(key -> merged.put(key, part.get(key)));
    }
    return merged.build();
  }

  private void require(boolean missing, String path) {
    if (missing && stage != Stage.PARTIAL) {
      mistakes.add(new Mistake(path, readable(path) + " is required.", true));
    }
  }

  private @Nullable Object mismatch(String expected, @Nullable Object value, String path) {
    String found =
        switch (value) {
          case null -> "null";
          case String _ -> "a string";
          case Number _ -> "a number";
          case Boolean _ -> "a bool";
          case List<?> _ -> "a list";
          default -> "a map";
        };
    complain(path, "must be " + expected + ", but is " + found + ".");
    return null;
  }

  private void complain(String path, String predicate) {
    mistakes.add(new Mistake(path, readable(path) + " " + predicate, false));
  }

  private static String readable(String path) {
    return path.replaceAll("\\.(\\d+)(?=\\.|$)", "[$1]");
  }
}
