package dev.davit.api.data;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, ordered map of plain values: {@code String}, {@code Long}, {@code Double}, {@code
 * Boolean}, {@code List} and {@code Data}. It holds no plugin's classes, so it outlives any bundle.
 *
 * <p>A getter gives its type's zero value for an absent key, and throws {@link
 * IllegalArgumentException} for a value of another type. Durations are kept as nanoseconds.
 *
 * <p>Any thread may use it, and nothing blocks. A {@link Builder} is for one thread.
 */
public final class Data {
  public static final Data EMPTY = new Data(Map.of());

  private final Map<String, Object> values;

  private Data(Map<String, Object> values) {
    this.values = values;
  }

  /** Copies a tree of maps, collections and scalars. A null value counts as absent. */
  public static Data of(Map<String, ? extends @Nullable Object> values) {
    Builder builder = builder();
    values.forEach(builder::put);
    return builder.build();
  }

  public static Builder builder() {
    return new Builder();
  }

  public Builder toBuilder() {
    Builder builder = builder();
    builder.values.putAll(values);
    return builder;
  }

  /** A copy with one value set, or removed if it is null. */
  public Data with(String key, @Nullable Object value) {
    return toBuilder().put(key, value).build();
  }

  public Set<String> keys() {
    return Collections.unmodifiableSet(values.keySet());
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public @Nullable Object get(String key) {
    return values.get(key);
  }

  public String text(String key) {
    return as(String.class, key, values.getOrDefault(key, ""));
  }

  public long number(String key) {
    return as(Long.class, key, values.getOrDefault(key, 0L));
  }

  public double decimal(String key) {
    return as(Number.class, key, values.getOrDefault(key, 0L)).doubleValue();
  }

  public boolean flag(String key) {
    return as(Boolean.class, key, values.getOrDefault(key, false));
  }

  /** From nanoseconds, or from a text such as {@code 1h30m}. An empty text is zero. */
  public Duration duration(String key) {
    if (values.get(key) instanceof String text) {
      return Durations.parse(text.isEmpty() ? "0" : text)
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      key + " must be a duration such as \"90s\" or \"1h30m\""));
    }
    return Duration.ofNanos(number(key));
  }

  public <T> List<T> list(String key, Class<T> type) {
    List<?> items = as(List.class, key, values.getOrDefault(key, List.of()));
    List<T> typed = new ArrayList<>(items.size());
    for (Object item : items) {
      typed.add(as(type, key, item));
    }
    return Collections.unmodifiableList(typed);
  }

  public List<String> texts(String key) {
    return list(key, String.class);
  }

  public Map<String, String> textMap(String key) {
    Data map = block(key);
    Map<String, String> texts = new LinkedHashMap<>();
    map.keys().forEach(name -> texts.put(name, map.text(name)));
    return Collections.unmodifiableMap(texts);
  }

  public Data block(String key) {
    return as(Data.class, key, values.getOrDefault(key, EMPTY));
  }

  /** The blocks under a key, whether it holds one or a list of them. */
  public List<Data> blocks(String key) {
    return values.get(key) instanceof Data single ? List.of(single) : list(key, Data.class);
  }

  /** A copy in which every text value, at any depth, has been replaced. Keys stay. */
  public Data mapTexts(UnaryOperator<String> replace) {
    Builder builder = builder();
    values.forEach((key, value) -> builder.put(key, mapTexts(value, replace)));
    return builder.build();
  }

  private static @Nullable Object mapTexts(@Nullable Object value, UnaryOperator<String> replace) {
    return switch (value) {
      case String text -> replace.apply(text);
      case Data data -> data.mapTexts(replace);
      case List<?> list -> mapItems(list, item -> mapTexts(item, replace));
      case null, default -> value;
    };
  }

  /** A copy made only of JDK maps, lists and scalars, as JSON libraries expect. */
  public Map<String, Object> toMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    values.forEach((key, value) -> map.put(key, Objects.requireNonNull(unwrap(value))));
    return map;
  }

  private static @Nullable Object unwrap(@Nullable Object value) {
    return switch (value) {
      case Data data -> data.toMap();
      case List<?> list -> mapItems(list, Data::unwrap);
      case null, default -> value;
    };
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case String _, Long _, Double _, Boolean _, Data _ -> value;
      case Integer _, Short _, Byte _ -> ((Number) value).longValue();
      case Float number -> number.doubleValue();
      case Duration duration -> duration.toNanos();
      case Collection<?> items -> mapItems(items, Data::plain);
      case Map<?, ?> map -> {
        Builder builder = builder();
        map.forEach((key, item) -> builder.put(as(String.class, "a map's key", key), item));
        yield builder.build();
      }
      default ->
          throw new IllegalArgumentException("not plain data: " + value.getClass().getName());
    };
  }

  private static List<@Nullable Object> mapItems(
      Collection<?> items, UnaryOperator<@Nullable Object> map) {
    List<@Nullable Object> mapped = new ArrayList<>(items.size());
    for (Object item : items) {
      mapped.add(map.apply(item));
    }
    return Collections.unmodifiableList(mapped);
  }

  private static <T> T as(Class<T> type, String key, @Nullable Object value) {
    if (value != null && type.isInstance(value)) {
      return type.cast(value);
    }
    // The value itself may be a secret, so only its type is named.
    String found = value == null ? "null" : kind(value.getClass());
    throw new IllegalArgumentException(key + " must be " + kind(type) + ", but is " + found);
  }

  /** In words for whoever wrote the JSON or HCL. */
  private static String kind(Class<?> type) {
    if (List.class.isAssignableFrom(type)) {
      return "a list";
    }
    return switch (type.getSimpleName()) {
      case "String" -> "a string";
      case "Long" -> "a whole number";
      case "Double" -> "a fraction or too large a number";
      case "Number" -> "a number";
      case "Boolean" -> "a boolean";
      case "Data" -> "an object";
      default -> type.getSimpleName();
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof Data data && values.equals(data.values));
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }

  /** Collects values in order. */
  public static final class Builder {
    private final Map<String, Object> values = new LinkedHashMap<>();

    private Builder() {}

    /** Sets a value, or removes it if it is null. Also takes int, Duration, Map and Collection. */
    public Builder put(String key, @Nullable Object value) {
      Object plain = plain(value);
      if (plain == null) {
        values.remove(key);
      } else {
        values.put(key, plain);
      }
      return this;
    }

    public Data build() {
      return values.isEmpty() ? EMPTY : new Data(new LinkedHashMap<>(values));
    }
  }
}
