package dev.davit.jobspec.codec;

import dev.davit.api.data.Data;
import dev.davit.hcl.Range;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.Kind;
import dev.davit.jobspec.schema.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A block of a job while it is being read: its values, and where they were written. Only this
 * package changes one. A getter gives its type's zero value for an absent key.
 */
public final class Node {
  private final Shape shape;
  private final Range range;
  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, List<Node>> blocks = new HashMap<>();
  private final Places places = new Places();
  private final Set<String> doubtful = new HashSet<>();
  private boolean incomplete;

  Node(Shape shape, Range range) {
    this.shape = shape;
    this.range = range;
  }

  public Shape shape() {
    return shape;
  }

  public Range range() {
    return range;
  }

  /**
   * Where a path of {@link Places} was written, or else this block. One of several blocks is named
   * as in {@code service.1.name}.
   */
  public Range range(String path) {
    String[] steps = path.split("\\.", 3);
    for (int i = 0; steps.length > 1 && i < blocks(steps[0]).size(); i++) {
      if (steps[1].equals(Integer.toString(i))) {
        return blocks(steps[0]).get(i).range(steps.length > 2 ? steps[2] : "");
      }
    }
    return blocks(path).isEmpty() ? places.find(path, range) : blocks(path).getFirst().range;
  }

  /** Whether a mistake in this key has been reported, so that more would only be noise. */
  public boolean isDoubtful(String key) {
    return doubtful.contains(key) || (incomplete && !has(key));
  }

  public boolean has(String key) {
    return values.containsKey(key) || !blocks(key).isEmpty();
  }

  public @Nullable Object get(String key) {
    return values.get(key);
  }

  public String name() {
    return text("name");
  }

  public String text(String key) {
    return (String) values.getOrDefault(key, "");
  }

  public long number(String key) {
    return (Long) values.getOrDefault(key, 0L);
  }

  public boolean flag(String key) {
    return (Boolean) values.getOrDefault(key, false);
  }

  public List<?> list(String key) {
    return (List<?>) values.getOrDefault(key, List.of());
  }

  public Data map(String key) {
    return (Data) values.getOrDefault(key, Data.EMPTY);
  }

  public List<Node> blocks(String key) {
    return blocks.getOrDefault(key, List.of());
  }

  /** The block under a key, or an empty one that is no part of the job. */
  public Node block(String key) {
    return has(key) ? blocks(key).getFirst() : new Node(shape.field(key).shape(), range);
  }

  /** All that JSON can carry too, in the order of the schema. */
  public Data toData() {
    Data.Builder data = Data.builder();
    for (Field field : shape.fields()) {
      String key = field.name();
      if (field.json().isEmpty() || !has(key)) {
        continue;
      }
      if (field.kind() == Kind.BLOCK) {
        data.put(key, block(key).toData());
      } else if (field.kind().isNested()) {
        data.put(key, blocks(key).stream().map(Node::toData).toList());
      } else {
        data.put(key, values.get(key));
      }
    }
    return data.build();
  }

  Places places() {
    return places;
  }

  /** Sets a value. Where zero means the same as absent, it is kept as absent. */
  void put(String key, Object value) {
    if (isZero(value) && !shape.field(key).keepsZero()) {
      values.remove(key);
    } else {
      values.put(key, value);
    }
  }

  void putIfAbsent(String key, Object value) {
    if (!has(key)) {
      put(key, value);
    }
  }

  void remove(String key) {
    values.remove(key);
    blocks.remove(key);
  }

  /** The blocks under a key, as a list to change. */
  List<Node> edit(String key) {
    return blocks.computeIfAbsent(key, _ -> new ArrayList<>());
  }

  /** The block under a key, which is added if it is missing. */
  Node ensure(String key) {
    if (!has(key)) {
      edit(key).add(block(key));
    }
    return block(key);
  }

  /** Takes the attributes that this lacks from another block of its shape. */
  void inherit(Node from) {
    from.values.forEach(
        (key, value) -> {
          if (values.putIfAbsent(key, value) == null) {
            places.put(key, from.range(key));
          }
        });
    doubtful.addAll(from.doubtful);
  }

  void doubt(String key) {
    doubtful.add(key);
  }

  void markIncomplete() {
    incomplete = true;
  }

  static boolean isZero(Object value) {
    return switch (value) {
      case String text -> text.isEmpty();
      case Long number -> number == 0;
      case Boolean flag -> !flag;
      case List<?> list -> list.isEmpty();
      default -> false;
    };
  }
}
